import { refusals } from "../../i18n/zh-glossary";

const chinese = {
  account_required: "访客的成绩只保留一天，请先登录或注册。",
  camera_consent_required: "请先同意摄像头使用说明。",
  csrf_token: "登录状态刚刚变了，请重试。",
  export_not_ready: "导出文件还没有生成。",
  export_too_large: "成绩太多，无法一次导出。请缩短时间范围。",
  invalid_range: "结束日期不能早于开始日期，且范围不能超过 366 天。",
  invalid_result: "成绩不符合游戏规则，未被记录。",
  mode_mismatch: "成绩与这一局的游戏不符。",
  not_settled: "这一局还没有成绩。",
  result_differs: "这一局已经有另一份成绩。",
  save_consent_required: "需要你同意才能保存成绩。",
  session_differs: "这个编号已用于另一个游戏。",
  session_ended: "这一局已经结束，请重新开始。",
  session_not_started: "这一局还没有开始。",
  too_many_exports: "导出文件太多，请等已有的过期后再试。",
  unknown_export: "导出文件不存在或已过期。",
  unknown_motion_session: "找不到这一局。未保存的成绩只保留一天。",
};

for (const [reason, sentence] of Object.entries(chinese)) refusals.set(reason, sentence);
