import useSWR from "swr";
import { useUser } from "../account/user";
import { api, result } from "../api/client";
import { usePages } from "../ui/usePages";

/** The games that are listed for everyone. */
export function useGallery(keyword: string) {
  return usePages(["gallery", keyword], (page) =>
    result(api.GET("/api/rules/published", { params: { query: { keyword, ...page } } })),
  );
}

/** The games that the user has published, and that the gallery does not have. */
export function useUnlistedGames(keyword: string) {
  const { data: user } = useUser();
  return usePages(user ? ["unlisted games", user.id, keyword] : null, (page) =>
    result(api.GET("/api/rules/mine", { params: { query: { keyword, unlisted: true, ...page } } })),
  );
}

/** One game, if it is listed or the user's own. */
export function useGame(id?: string) {
  return useSWR(
    id ? ["game", id] : null,
    ([, id]) => result(api.GET("/api/rules/published/{id}", { params: { path: { id } } })),
    { dedupingInterval: 0 },
  );
}

/** The user's drafts. Each game of theirs has one. */
export function useDrafts() {
  const { data: user } = useUser();
  return useSWR(user ? ["drafts", user.id] : null, () => result(api.GET("/api/rules/drafts")), { dedupingInterval: 0 });
}
