const paths = {
  back: "M15 5l-7 7 7 7",
  undo: "M9 5 4 10l5 5M4 10h10.5a4.75 4.75 0 0 1 0 9.5H11",
  redo: "m15 5 5 5-5 5m5-5H9.5a4.75 4.75 0 0 0 0 9.5H13",
  revisions: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.8",
  files: "M6 3h8l4 4v14H6zm8 0v4h4M9.5 13.5 12 16l2.5-2.5M12 10.5V16",
  parts: "M4 8h9v12H4zm5 0V4h11v12h-7",
  flow: "M8 3h8v5H8zm4 5v4m-6 4v-4h12v4M3 16h6v5H3zm12 0h6v5h-6z",
  text: "M4 6h16M8 10.5h12M8 15h8M4 19.5h10",
  test: "M7 4.5v15L19 12z",
  playtest: "M5 20v-7m7 7V4m7 16V9",
  close: "m6 6 12 12M18 6 6 18",
  fine: "m5 12.5 4.5 4.5L19 7.5",
  warning: "M12 4 2.5 20h19zm0 6v4.5m0 2.7v.1",
  mistake: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M12 8v4.5m0 3.4v.1",
  add: "M12 5v14M5 12h14",
  import: "M4 15v5h16v-5M12 15V4M7.5 8.5 12 4l4.5 4.5",
  fork: "M12 20v-7L6 6m6 7 6-7M6 10V6h4m4 0h4v4",
};

export function Icon({ name }: { name: keyof typeof paths }) {
  return (
    <svg className="line-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
