import { Component, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { DeadEnd } from "./DeadEnd";

type Props = { path: string; children: ReactNode };
type State = { path: string; failed: boolean };

/** Stands in for a page that throws, or whose script cannot be fetched, until the user goes to another path. */
export class ErrorBoundary extends Component<Props, State> {
  override state = { path: this.props.path, failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  static getDerivedStateFromProps({ path }: Props, state: State) {
    return path === state.path ? null : { path, failed: false };
  }

  override render() {
    return this.state.failed ? <Failed /> : this.props.children;
  }
}

/** Only a reload helps with a script: the browser remembers the failure, and an upgrade renames the files. */
function Failed() {
  const { t } = useTranslation();
  return (
    <DeadEnd title={t("app.failed")}>
      <p role="alert">{t("app.failedHint")}</p>
      <button type="button" className="primary" onClick={() => location.reload()}>
        {t("app.reload")}
      </button>
    </DeadEnd>
  );
}
