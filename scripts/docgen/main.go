// Command docgen writes the tool and settings references, and the types for scripts, into the folder that its argument names.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/mcp/tools"
)

const notice = "<!-- Generated from the declarations by scripts/generate.sh. -->\n\n"

var effects = map[dispatch.Effect]string{
	dispatch.Reads: "Changes nothing.", dispatch.Arranges: "Changes tabs or settings.", dispatch.Acts: "Acts in the page.",
	dispatch.Destroys: "Destructive.",
}

func main() {
	docs := os.Args[1]
	for name, text := range map[string]string{
		"tools.md": notice + toolReference(), "settings.md": notice + settingsReference(), "offstage.d.ts": scriptTypes(filepath.Join(docs, "..")),
	} {
		if err := os.WriteFile(filepath.Join(docs, name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func toolReference() string {
	var out strings.Builder
	registry := tools.Registry()
	out.WriteString("# Tools\n\n[Conventions](conventions.md) explains `tab`, `target`, `include` and the replies. ")
	fmt.Fprintf(&out, "`include` takes: %s.\n", registry.SectionNames())
	group := ""
	for _, t := range registry.Tools {
		if t.Group != group {
			group = t.Group
			fmt.Fprintf(&out, "\n## %s\n", group)
		}
		fmt.Fprintf(&out, "\n### %s\n\n%s %s\n\n| Argument | Takes | Meaning |\n|---|---|---|\n", t.Name, t.Doc, effects[t.Effect])
		for _, argument := range t.Schema.Arguments() {
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", argument.Name, argument.Takes, strings.ReplaceAll(argument.Doc, "|", `\|`))
		}
	}
	return out.String()
}

func settingsReference() string {
	return "# Settings\n\nEach setting is a flag, a variable and a key in `config.json`, in that order of precedence. " +
		"[Installing](install.md) says where that file is.\n\n" + config.Reference()
}
