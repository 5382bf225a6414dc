package shell

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"offstage/internal/mcp/tools"
)

func TestEveryCoreToolHasAVerb(t *testing.T) {
	for _, tool := range tools.Registry().Tools {
		if tool.Group == "core" && tool.Verb == "" {
			t.Errorf("%s has no verb", tool.Name)
		}
	}
}

func TestArguments(t *testing.T) {
	verbs := Verbs(tools.Registry())
	for line, want := range map[string]string{
		"open|localhost:3000/?url=a":           `{"url":"localhost:3000/?url=a"}`,
		"open|--action|reload":                 `{"action":"reload"}`,
		"open|action=back":                     `{"action":"back"}`,
		"click|text=Save|--clickCount=2|--tap": `{"clickCount":"2","tap":"true","target":"text=Save"}`,
		"click|e1|--modifiers|Alt":             `{"modifiers":["Alt"],"target":"e1"}`,
		"type|text=Name|text=x|submit=true":    `{"submit":"true","target":"text=Name","text":"text=x"}`,
		"type|--target|e1|--|-5":               `{"target":"e1","text":"-5"}`,
		"read|format=table":                    `{"format":"table"}`,
		"find|role=link":                       `{"role":"link"}`,
		"fill|e1|Ada|[name=a]|tab=1":           `{"fields":[{"target":"e1","value":"Ada"},{"target":"[name=a]","value":"tab=1"}]}`,
		`fill|[{"target":"e1"}]`:               `{"fields":"[{\"target\":\"e1\"}]"}`,
		"upload|e1|a.txt|b c.txt":              `{"paths":["a.txt","b c.txt"],"target":"e1"}`,
		"fill|e1|Ada|e2":                       `"e2" has no value`,
		"type|e1|two|words":                    `"words" is one word too many for type TARGET TEXT`,
		"press|a|--target=e1|target=e2":        "target is given twice",
	} {
		words := strings.Split(line, "|")
		verb := verbs[slices.IndexFunc(verbs, func(verb Verb) bool { return verb.Name == words[0] })]
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		verb.Bind(flags)
		if err := flags.Parse(words[1:]); err != nil {
			t.Fatal(err)
		}
		got, err := verb.Arguments(flags, flags.Args())
		if string(got) != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%s gave %s, %v", line, got, err)
		}
	}
}
