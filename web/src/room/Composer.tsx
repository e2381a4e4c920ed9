import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { newMessageId } from "../api/chat";
import { ErrorNotice } from "../ui/ErrorNotice";
import { useTask } from "../ui/useTask";

type Props = { longest: number; say: (text: string, id: string) => Promise<unknown> };

/** The field in which a line of chat is written. A line that fails comes back to it. */
export function Composer({ longest, say }: Props) {
  const { t } = useTranslation();
  const task = useTask();
  const [draft, setDraft] = useState("");
  // A line that seemed to fail may have been said, so trying it again keeps its id.
  const failed = useRef({ text: "", id: "" });
  // Lines take turns, so that one that is being resent is not overtaken.
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  async function send(text: string) {
    const id = failed.current.text === text ? failed.current.id : newMessageId();
    const sent = queue.current.then(() => say(text, id));
    queue.current = sent.catch(() => {});
    failed.current = { text: "", id: "" };
    setDraft("");
    try {
      await sent;
    } catch (error) {
      failed.current = { text, id };
      setDraft((typed) => typed || text);
      throw error;
    }
  }

  return (
    <>
      <ErrorNotice error={task.error} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (draft.trim()) task.run(() => send(draft.trim()));
        }}
      >
        <input
          aria-label={t("chat.message")}
          placeholder={t("chat.placeholder")}
          value={draft}
          maxLength={longest}
          dir="auto"
          autoComplete="off"
          enterKeyHint="send"
          onChange={(event) => setDraft(event.target.value)}
        />
        <button type="submit">{t("chat.send")}</button>
      </form>
    </>
  );
}
