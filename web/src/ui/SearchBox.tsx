import { useEffect, useEffectEvent, useState } from "react";
import { useSearchParams } from "wouter";
import { LineIcon } from "./LineIcon";
import "./searchBox.css";

const typingPause = 200;

/** What the page's SearchBox asks for. It is kept in the address, so that going back finds the same list. */
export function useKeyword() {
  return useSearchParams()[0].get("q") ?? "";
}

export function SearchBox({ label }: { label: string }) {
  const keyword = useKeyword();
  const [, setParams] = useSearchParams();
  const [typed, setTyped] = useState<string>();

  const search = useEffectEvent((q: string) => {
    setParams(q ? { q } : {}, { replace: true });
    setTyped(undefined);
  });
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => search(typed), typingPause);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <search className="search-box">
      <LineIcon path="M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13m4.8 11.3L20 20" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={100}
        value={typed ?? keyword}
        onChange={(event) => setTyped(event.target.value)}
      />
    </search>
  );
}
