import { useTranslation } from "react-i18next";
import { Link } from "wouter";

const places = [
  { name: "world", drawing: "M2 20 9 7l4 7 3-4 6 10ZM18 3.5a1.5 1.5 0 1 0 .01 0" },
  { name: "motion", drawing: "M12 2.5a2 2 0 1 0 .01 0M4 5l4 5h8l4-5M12 10v5l-4 6m4-6 4 6" },
] as const;

/** Leads to what there is to play besides the games at a table. A phone's header has no room for them. */
export function Elsewhere() {
  const { t } = useTranslation();
  return (
    <div className="elsewhere">
      {places.map(({ name, drawing }) => (
        <Link key={name} href={`/${name}`}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={drawing} />
          </svg>
          <strong>{t(`app.${name}`)}</strong>
          <span className="muted">{t(`app.${name}Pitch`)}</span>
        </Link>
      ))}
    </div>
  );
}
