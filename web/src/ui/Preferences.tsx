import { LanguageButton } from "./LanguageButton";
import { ThemeButton } from "./ThemeButton";

/** The buttons for the language and the theme, for a bar to style. */
export function Preferences() {
  return (
    <>
      <LanguageButton />
      <ThemeButton />
    </>
  );
}
