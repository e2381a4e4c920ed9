import { type ReactNode, useId } from "react";
import { Icon, type IconName } from "./Icon";

type Props = { title: string; icon?: IconName; aside?: ReactNode; className?: string; children: ReactNode };

export function Panel({ title, icon, aside, className = "", children }: Props) {
  const id = useId();
  return (
    <section className={`panel stack ${className}`} aria-labelledby={id}>
      <header className="row spread">
        <h2 id={id}>
          {icon && <Icon name={icon} />}
          {title}
        </h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
