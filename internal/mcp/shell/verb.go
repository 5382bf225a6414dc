// Package shell is the tools as a shell's user meets them: a short verb for each core tool, and the skill that teaches them.
package shell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"offstage/internal/lenient"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
)

// Verb is a command that calls one tool.
type Verb struct {
	Name string
	Tool *dispatch.Tool
	// words are the arguments that are given without their names, in order.
	words []word
}

type word struct {
	dispatch.Property
	isOptional bool
}

// Verbs returns one for each tool that declares it.
func Verbs(registry *dispatch.Registry) (verbs []Verb) {
	for _, tool := range registry.Tools {
		declared := strings.Fields(tool.Verb)
		if len(declared) == 0 {
			continue
		}
		verb := Verb{Name: declared[0], Tool: tool}
		for _, name := range declared[1:] {
			property, isKnown := verb.argument(strings.Trim(name, "[]"))
			if !isKnown {
				panic(fmt.Sprintf("the verb of %s names %s, which is not one of its arguments", tool.Name, name))
			}
			verb.words = append(verb.words, word{property, name[0] == '['})
		}
		verbs = append(verbs, verb)
	}
	return verbs
}

// Aliases are the tool's own name, which replies use, and that name as a command would be spelled.
func (v Verb) Aliases() []string {
	plain := strings.ReplaceAll(strings.TrimPrefix(v.Tool.Name, "browser_"), "_", "-")
	return slices.DeleteFunc([]string{plain, v.Tool.Name}, func(name string) bool { return name == v.Name })
}

// Usage is the verb with its words, as in "type TARGET TEXT".
func (v Verb) Usage() string {
	parts := []string{v.Name}
	for _, w := range v.words {
		part := strings.ToUpper(w.Name)
		switch {
		case w.takesPairs():
			part = "TARGET VALUE..."
		case w.Items != nil && w.Items.Type == "string":
			part = strings.TrimSuffix(part, "S") + "..."
		}
		if w.isOptional {
			part = "[" + part + "]"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// takesPairs reports whether it is a list of targets with their values, as a form's fields are.
func (w word) takesPairs() bool {
	return w.Items != nil && len(w.Items.Properties) > 1 && w.Items.Properties[0].Name == "target" && w.Items.Properties[1].Name == "value"
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// FlagOf is the flag of an argument: clickCount has --click-count.
func FlagOf(argument string) string {
	return strings.ToLower(wordStart.ReplaceAllString(argument, "$1-$2"))
}

// Bind adds a flag for each of the tool's arguments. It may also be spelled as the argument is.
func (v Verb) Bind(flags *pflag.FlagSet) {
	for _, property := range v.Tool.Schema.Properties {
		help := property.Help()
		if property.Enum != nil {
			help = strings.TrimSuffix(strings.Join(property.Enum, ", ")+". "+help, ". ")
		}
		flag := flags.VarPF(&flagValue{kind: property.Type}, FlagOf(property.Name), "", help)
		if property.Type == "boolean" {
			flag.NoOptDefVal = "true"
		}
	}
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name != strings.ToLower(name) {
			name = FlagOf(name)
		}
		return pflag.NormalizedName(name)
	})
}

// flagValue keeps a flag's texts as typed. The dispatcher reads them as the type that the tool declares.
type flagValue struct {
	kind  string
	texts []string
}

func (f *flagValue) Set(text string) error {
	f.texts = append(f.texts, text)
	return nil
}

func (f *flagValue) String() string { return "" }

func (f *flagValue) Type() string {
	if f.kind == "boolean" {
		return "bool"
	}
	return f.kind
}

// Arguments returns the JSON of a call, from a parsed set of flags that Bind has seen and the words beside them.
func (v Verb) Arguments(flags *pflag.FlagSet, words []string) ([]byte, error) {
	texts := map[string][]string{}
	for _, property := range v.Tool.Schema.Properties {
		if given := flags.Lookup(FlagOf(property.Name)).Value.(*flagValue).texts; given != nil {
			texts[property.Name] = given
		}
	}
	awaited := slices.DeleteFunc(slices.Clone(v.words), func(w word) bool { return texts[w.Name] != nil })
	for _, text := range words {
		key, value, _ := strings.Cut(text, "=")
		switch {
		case v.isNamed(text, awaited):
			texts[key] = append(texts[key], value)
		case len(awaited) == 0:
			return nil, fmt.Errorf("%s is one word too many for %s. Put a text with spaces in quotes", reply.Quote(text, 80), v.Usage())
		default:
			texts[awaited[0].Name] = append(texts[awaited[0].Name], text)
			if awaited[0].Items == nil {
				awaited = awaited[1:]
			}
		}
	}
	args := map[string]any{}
	for name, given := range texts {
		property, _ := v.argument(name)
		var err error
		if args[name], err = valueOf(word{Property: property}, given); err != nil {
			return nil, err
		}
	}
	return lenient.Marshal(args)
}

// isNamed reports whether a word is key=value. One that is needed as it stands never is, nor is a target such as text=Save.
func (v Verb) isNamed(text string, awaited []word) bool {
	key, _, hasValue := strings.Cut(text, "=")
	if _, isKnown := v.argument(key); !hasValue || !isKnown {
		return false
	}
	return len(awaited) == 0 || awaited[0].isOptional && (awaited[0].Name != "target" || key != "text" && key != "role")
}

func (v Verb) argument(name string) (dispatch.Property, bool) {
	at := slices.IndexFunc(v.Tool.Schema.Properties, func(property dispatch.Property) bool { return property.Name == name })
	if at < 0 {
		return dispatch.Property{}, false
	}
	return v.Tool.Schema.Properties[at], true
}

func valueOf(w word, texts []string) (any, error) {
	switch {
	case len(texts) == 1 && (w.Items == nil || strings.HasPrefix(texts[0], "[") && lenient.IsJSON([]byte(texts[0]))):
		return texts[0], nil
	case w.Items == nil:
		return nil, fmt.Errorf("%s is given twice", w.Name)
	case !w.takesPairs():
		return texts, nil
	case len(texts)%2 != 0:
		return nil, fmt.Errorf("%s has no value. Give each field as a target and then its value", reply.Quote(texts[len(texts)-1], 80))
	}
	var fields []map[string]string
	for pair := range slices.Chunk(texts, 2) {
		fields = append(fields, map[string]string{"target": pair[0], "value": pair[1]})
	}
	return fields, nil
}
