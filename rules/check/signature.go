package check

import "github.com/baize-games/baize/rules/builtin"

// signatures has the parameters of each built-in, as bind takes them.
var signatures = func() map[string][]string {
	all := map[string][]string{}
	for _, entry := range builtin.All() {
		var marked []string
		for _, p := range entry.Parameters {
			if p.NameOnly {
				marked = append(marked, "*unnamed")
			}
			marked = append(marked, mark(p))
		}
		all[entry.Name] = marked
	}
	return all
}()

func mark(p builtin.Parameter) string {
	switch {
	case p.Rest && p.ByName:
		return "**" + p.Name
	case p.Rest:
		return "*" + p.Name
	case p.Optional:
		return p.Name + "?"
	}
	return p.Name
}
