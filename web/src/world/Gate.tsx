import { useTranslation } from "react-i18next";
import { SignInLink } from "../account/stranger";
import { ensureUser, suggestedNickname, useUser } from "../account/user";
import type { Wire } from "../api/client";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Title } from "../ui/Title";
import { Icon } from "./parts/Icon";
import { Vista } from "./parts/Vista";
import { local } from "./say";
import { command } from "./server";
import "./gate.css";

/** Makes a character, and of a stranger first a guest with the same name. */
export function Gate({ content }: { content: Wire["WorldContent"] }) {
  const { t } = useTranslation();
  const { data: user } = useUser();
  const suggestion = user?.username ?? suggestedNickname();

  async function enter(name: string) {
    // Not every character's name is fit for a nickname.
    await ensureUser(name).catch(() => ensureUser());
    await command("player/create", { name });
  }

  return (
    <div className="world-gate stack">
      <Title>{local(content.name)}</Title>
      <header className="world-banner">
        <Vista />
        <h1>{local(content.name)}</h1>
        <p>{t("gate.motto")}</p>
      </header>
      <div className="columns">
        <section className="panel stack">
          <Form submitLabel={t("gate.enter")} onSubmit={(field) => enter(field("name").trim() || suggestion)}>
            <Field
              name="name"
              label={t("gate.name")}
              hint={t(user ? "gate.nameHint" : "gate.strangerHint")}
              placeholder={suggestion}
              maxLength={content.start.maxNameLength}
              autoComplete="off"
              dir="auto"
            />
          </Form>
          {(!user || user.guest) && <SignInLink />}
        </section>
        <ul className="stack promises">
          {(["cultivate", "duels", "map"] as const).map((promise) => (
            <li key={promise}>
              <Icon name={promise} />
              {t(`gate.${promise}`)}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
