import { type ReactNode, useId } from "react";
import { type Drawing, Icon } from "./Icon";

type Props = { title: string; icon?: Drawing; aside?: ReactNode; className?: string; children: ReactNode };

export function Panel({ title, icon, aside, className = "", children }: Props) {
  const id = useId();
  return (
    <section className={`panel stack ${className}`} aria-labelledby={id}>
      <header className="row spread">
        <h2 id={id}>
          {icon && <Icon of={icon} />}
          {title}
        </h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
