package shell

import (
	_ "embed"
	"slices"
	"strings"
	"text/template"

	"offstage/internal/mcp/dispatch"
)

//go:embed skill.md
var skill string

// Skill is a SKILL.md that teaches an agent the verbs and the other tools. command is how a shell starts Offstage.
func Skill(command string, verbs []Verb, offered []*dispatch.Tool) (string, error) {
	others := slices.DeleteFunc(slices.Clone(offered), func(tool *dispatch.Tool) bool { return tool.Verb != "" })
	form, err := template.New("").Funcs(template.FuncMap{"summary": Summary}).Parse(skill)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = form.Execute(&text, map[string]any{"Command": command, "Verbs": verbs, "Others": others})
	return text.String(), err
}

// Summary is the first sentence of a tool's description.
func Summary(doc string) string {
	first, _, _ := strings.Cut(doc, ". ")
	return strings.TrimSuffix(first, ".") + "."
}
