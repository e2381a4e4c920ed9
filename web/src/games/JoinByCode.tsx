import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { fetchRoom } from "../room/rooms";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";

export function JoinByCode() {
  const { t } = useTranslation();
  const [, navigate] = useLocation();

  async function find(code: string) {
    await fetchRoom(code);
    navigate(`/room/${code}`);
  }

  return (
    <div className="join-by-code">
      <Form submitLabel={t("room.find")} plain onSubmit={(field) => find(field("code").trim().toUpperCase())}>
        <Field
          name="code"
          size={7}
          label={t("room.code")}
          pattern="\s*[A-Za-z0-9]{6}\s*"
          title={t("games.codeHint")}
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          required
        />
      </Form>
    </div>
  );
}
