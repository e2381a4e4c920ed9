import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Failure, serverUrl, type Wire } from "../api/client";
import { download } from "../ui/download";
import { Field, Select, TextArea } from "../ui/Field";
import { Form } from "../ui/Form";
import { TaskButton } from "../ui/TaskButton";
import { Unlisting } from "./Authoring";
import { FailedMatch } from "./FailedMatch";
import { fetchRuleFile, publish } from "./publish";
import { type RuleFile, readRuleFile } from "./ruleFile";
import "./publishForm.css";

/** The name of a draft that goes by the name in its rules. */
const untitled = "未命名规则";
const maxCoverBytes = 4 << 20;

type Props = {
  draft?: Wire["Draft"];
  /** What has been published from the draft. */
  game?: Wire["Exhibit"];
  onPublished: (publication: Wire["Publication"]) => Promise<void>;
};

export function PublishForm({ draft, game, onPublished }: Props) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState<RuleFile>();
  const [cover, setCover] = useState<File>();
  const [coverUrl, setCoverUrl] = useState(draft?.coverUrl);
  const [failed, setFailed] = useState<{ match: Wire["FailedMatch"]; file: RuleFile }>();
  const name = draft?.name === untitled ? undefined : draft?.name;

  async function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    const read = file && (await readRuleFile(file).catch(() => undefined));
    input.setCustomValidity(file && !read ? t("publish.unreadable") : "");
    input.reportValidity();
    setChosen(read);
  }

  async function submit(field: (name: string) => string) {
    setFailed(undefined);
    const file = chosen ?? (draft && (await readRuleFile(await fetchRuleFile(draft))));
    const body = {
      design: file?.design,
      name: field("name"),
      playerCount: Number(field("players")),
      description: field("description"),
      introduction: field("introduction"),
      coverUrl,
    };
    try {
      await onPublished(await publish({ draftId: draft?.id, body, cover, listed: field("audience") === "everyone" }));
    } catch (error) {
      if (!(error instanceof Failure && error.match && file)) throw error;
      setFailed({ match: error.match, file });
    }
  }

  return (
    <>
      {game && <Unlisting game={game} />}
      {draft && <Download draft={{ ...draft, name: name ?? game?.name ?? draft.name }} />}
      <Form submitLabel={t("publish.submit")} onSubmit={submit}>
        <Field
          label={t("publish.file")}
          hint={t(draft ? "publish.replaceHint" : "publish.fileHint")}
          type="file"
          accept=".star,.json"
          required={!draft}
          // Choosing the same file again, now mended, must count as a change.
          onClick={({ currentTarget: input }) => {
            input.value = "";
            choose(input);
          }}
          onChange={(event) => choose(event.currentTarget)}
        />
        {(name || chosen?.isWildCard) && (
          <Field
            key={name ?? chosen?.title}
            name="name"
            label={t("publish.name")}
            defaultValue={name ?? chosen?.title}
            dir="auto"
            required
          />
        )}
        {chosen?.isWildCard && (
          <Field
            name="players"
            label={t("games.playerCount")}
            type="number"
            min={2}
            max={12}
            defaultValue={draft?.playerCount ?? 2}
            required
          />
        )}
        <details className="publish-looks">
          <summary>{t("publish.looks")}</summary>
          <div className="stack">
            <CoverField url={coverUrl} onChosen={setCover} onRemoved={() => setCoverUrl("")} />
            <TextArea
              name="description"
              label={t("publish.description")}
              hint={t("publish.descriptionHint")}
              rows={2}
              maxLength={2000}
              defaultValue={draft?.description}
            />
            <TextArea
              name="introduction"
              label={t("games.howToPlay")}
              rows={5}
              maxLength={20_000}
              defaultValue={draft?.introduction}
            />
          </div>
        </details>
        <Select name="audience" label={t("publish.audience")} defaultValue={game?.listed ? "everyone" : "author"}>
          <option value="author">{t("publish.author")}</option>
          <option value="everyone" disabled={Boolean(game?.unlisting)}>
            {t("publish.everyone")}
          </option>
        </Select>
        <p className="muted">{t("publish.audienceHint")}</p>
      </Form>
      {failed && <FailedMatch {...failed} />}
    </>
  );
}

function Download({ draft }: { draft: Wire["Draft"] }) {
  const { t } = useTranslation();
  async function save() {
    const file = await fetchRuleFile(draft);
    download(file.name, await file.text());
  }
  return (
    <div className="notice row">
      <p className="grow">{t("publish.downloadHint")}</p>
      <TaskButton onClick={save}>{t("publish.download")}</TaskButton>
    </div>
  );
}

type CoverProps = { url?: string; onChosen: (cover?: File) => void; onRemoved: () => void };

function CoverField({ url, onChosen, onRemoved }: CoverProps) {
  const { t } = useTranslation();
  const [preview, setPreview] = useState<string>();

  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.setCustomValidity(file && file.size > maxCoverBytes ? t("publish.coverTooLarge") : "");
    onChosen(file);
    setPreview(undefined);
    if (!input.reportValidity() || !file) return;
    // The page may show data: pictures, but not blob: ones.
    const reader = new FileReader();
    reader.onload = () => setPreview(String(reader.result));
    reader.readAsDataURL(file);
  }

  const shown = preview ?? (url && serverUrl(url).href);
  return (
    <>
      <Field
        label={t("publish.cover")}
        hint={t("publish.coverHint")}
        type="file"
        accept="image/png,image/jpeg,image/webp"
        onChange={(event) => choose(event.currentTarget)}
      />
      {shown && (
        <div className="row">
          <img src={shown} alt={t("publish.coverPreview")} />
          {!preview && (
            <button type="button" className="quiet" onClick={onRemoved}>
              {t("publish.removeCover")}
            </button>
          )}
        </div>
      )}
    </>
  );
}
