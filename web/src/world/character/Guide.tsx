import { useLocation } from "wouter";
import { useAdvice } from "../campaign/advice";
import { useOrders } from "../campaign/orders";
import { useHasCome } from "../clock";
import { useWorld } from "../context";
import { Icon, type IconName } from "../parts/Icon";
import { Panel } from "../parts/Panel";
import { useDuels } from "../social/DuelsPage";
import { useBreakthrough } from "./Realms";

type Step = { icon: IconName; why: string; label: string; go: () => void };

/** Takes the reader to the control that does something, so that they learn where it is. */
function point(panel: string) {
  const control = document.querySelector<HTMLElement>(`.${panel} :is(select, button)`);
  control?.focus({ preventScroll: true, focusVisible: true });
  control?.scrollIntoView({ block: "center" });
}

/** The three things that are most worth doing now. */
export function Guide() {
  const { t, me, general, plan } = useWorld();
  const [, navigate] = useLocation();
  const { title } = useOrders();
  const advice = useAdvice();
  const { bar } = useBreakthrough();
  const rested = useHasCome(me.exploreReadyAt);
  const { data: duels } = useDuels();

  const here = (icon: IconName, name: "realm" | "cultivate" | "explore" | "traits"): Step => ({
    icon,
    why: t(`guide.${name}`),
    label: t("guide.show"),
    go: () => point(name),
  });
  const away = (name: "map" | "duels" | "sect" | "market"): Step => ({
    icon: name,
    why: t(`guide.${name}`),
    label: t(`world.${name}`),
    go: () => navigate(`/world/${name}`),
  });
  const steps = [
    !bar && here("realm", "realm"),
    me.cultivatingSince === undefined && here("cultivate", "cultivate"),
    !general.acted &&
      advice &&
      ({ icon: "map", why: advice.why, label: title(advice.order), go: () => plan(advice.order) } satisfies Step),
    rested && here("explore", "explore"),
    !(general.domesticSpeciality || general.warSpeciality || general.personality) && here("character", "traits"),
    general.orders.length === 0 && away("map"),
    duels?.length === 0 && away("duels"),
    !me.sect && away("sect"),
    away("market"),
  ].filter((step) => typeof step === "object");

  return (
    <Panel title={t("guide.title")} className="whole next-steps">
      <ul>
        {steps.slice(0, 3).map(({ icon, why, label, go }) => (
          <li key={why}>
            <button type="button" className="order-tile" onClick={go}>
              <Icon name={icon} />
              <span>
                {why} <strong>{label}&nbsp;›</strong>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
