import { useWorld } from "../context";
import { Deed } from "../parts/Deed";
import { Panel } from "../parts/Panel";
import { local } from "../say";
import { command } from "../server";

/** The way out of the character's realm, and what bars it. */
export function useBreakthrough() {
  const { t, me, content, lacks } = useWorld();
  const index = content.realms.findIndex(({ key }) => key === me.realm);
  const next = content.realms[index + 1];
  const step = next && content.realms[index]?.breakthrough;
  if (!step) return { index, bar: t("character.lastRealm") };
  const bar =
    me.level < step.level ? t("character.needsLevel", { needed: step.level, level: me.level }) : lacks(step.stones);
  return { index, next, step, bar };
}

export function Realms() {
  const { t, content, amount } = useWorld();
  const { index, next, step, bar } = useBreakthrough();
  return (
    <Panel title={t("character.realms")} icon="realm" className="whole realm">
      <ol className="realms">
        {content.realms.map(({ key, name }, at) => (
          <li key={key} aria-current={at === index ? "step" : undefined} data-reached={at <= index || undefined}>
            {local(name)}
          </li>
        ))}
      </ol>
      {step && <p>{t("character.nextRealm", { ...step, realm: local(next.name), price: amount(step.stones) })}</p>}
      <Deed primary bar={bar} onClick={() => command("realm/breakthrough", {})}>
        {t("character.breakThrough")}
      </Deed>
    </Panel>
  );
}
