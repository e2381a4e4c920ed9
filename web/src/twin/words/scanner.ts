import { words } from "../../i18n/words/words";

export const scanner = words(
  {
    view: "What the camera sees",
    aim: "Hold the code of the station where the piece stands inside the square.",
    otherBoard: "That code is from another board, or from one printed with other settings.",
    notStation: "That is not a station's code.",
    insecure: "There is no camera on this page: browsers offer one only over HTTPS.",
    denied: "The browser was not allowed to use the camera.",
    noCamera: "No camera was found on this device.",
    cameraBusy: "The camera would not start. Another app may be using it.",
    cameraLost: "The camera has stopped.",
    modelFailed: "The code reader could not be loaded.",
    tapInstead: "You can tap the station instead.",
  },
  {
    view: "摄像头画面",
    aim: "把棋子所在站点的二维码对准方框。",
    otherBoard: "这个二维码属于另一张棋盘，或是按其他设置打印的棋盘。",
    notStation: "这不是站点的二维码。",
    insecure: "此页面无法使用摄像头：浏览器只在 HTTPS 下提供摄像头。",
    denied: "浏览器未获准使用摄像头。",
    noCamera: "这台设备上没有找到摄像头。",
    cameraBusy: "摄像头无法启动，可能正被其他应用占用。",
    cameraLost: "摄像头已停止工作。",
    modelFailed: "二维码识别程序加载失败。",
    tapInstead: "你可以改为点选站点。",
  },
);
