import type { ReactNode } from "react";
import { Felt } from "./Felt";
import { Log } from "./Log";
import type { Scene } from "./scene";

/** What a page adds to the screen of a match. */
export type Surroundings = {
  /** The page's heading. */
  title?: ReactNode;
  /** Buttons for the bar. */
  tools?: ReactNode;
  /** Goes beside the history. */
  side?: ReactNode;
  /** Lies over the felt. */
  overlay?: ReactNode;
};

type Props = Surroundings & { scene: Scene; controls?: ReactNode };

/** The whole screen for one moment of a match, with controls between the felt and the viewer's hand. */
export function SceneView({ scene, title, tools, side, overlay, controls }: Props) {
  return (
    <div className="stack">
      <div className="row spread">
        {title && <h1 className="grow">{title}</h1>}
        {tools}
      </div>
      {overlay}
      <div className="table">
        <Felt scene={scene}>{controls}</Felt>
        <div className="stack">
          <Log scene={scene} />
          {side}
        </div>
      </div>
    </div>
  );
}
