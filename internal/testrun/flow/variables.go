package flow

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"offstage/internal/steps"
)

const (
	// BaseURL is the variable for the site under test.
	BaseURL = "BASE_URL"
	// Prefix begins every variable that a flow may read from the environment, so that one from elsewhere cannot type
	// the machine's other secrets into a page.
	Prefix = "FLOW_"
)

// reference is ${NAME}, or $${NAME} for those very characters.
var reference = regexp.MustCompile(`(\$?)\$\{([A-Z][A-Z0-9_]*)\}`)

// Variable stands in a step's arguments for a value that must not be written down.
type Variable string

func (v Variable) String() string { return "${" + string(v) + "}" }

// MarshalText writes the reference.
func (v Variable) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Literal writes text so that none of it is taken for a variable.
func Literal(text string) string { return reference.ReplaceAllString(text, "$$$0") }

// isScript reports whether an argument is code. Nothing is spliced into code, where it would stop being text: such an
// argument is a variable as a whole, or holds none.
func isScript(name string) bool { return name == "expression" || name == "initScript" }

// piece is a run of plain text, or a variable's name.
type piece struct{ text, variable string }

func split(name, text string) (pieces []piece) {
	done := 0
	for _, at := range reference.FindAllStringSubmatchIndex(text, -1) {
		if isScript(name) && at[1]-at[0] < len(text) {
			break
		}
		pieces = append(pieces, piece{text: text[done:at[0]]})
		if done = at[1]; at[3] > at[2] {
			pieces = append(pieces, piece{text: text[at[3]:at[1]]})
		} else {
			pieces = append(pieces, piece{variable: text[at[4]:at[5]]})
		}
	}
	return append(pieces, piece{text: text[done:]})
}

// Rewrite returns a copy of a step's arguments in which each string, however deep, has been through change. change is
// told the name of the argument that holds it.
func Rewrite(args map[string]any, change func(name, text string) any) map[string]any {
	return rewrite("", args, change).(map[string]any)
}

func rewrite(name string, value any, change func(name, text string) any) any {
	switch value := value.(type) {
	case string:
		return change(name, value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = rewrite(name, item, change)
		}
		return items
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[key] = rewrite(key, member, change)
		}
		return members
	}
	return value
}

// Expand fills in a step's variables. An address that is only a path is one on the base URL.
func (s Step) Expand(lookup func(name string) (string, error)) (step steps.Step, err error) {
	isPattern := s.Tool == "browser_wait_for" || s.Tool == "browser_assert"
	args := Rewrite(s.Args, func(name, text string) any {
		if name == "url" && !isPattern && strings.HasPrefix(text, "/") {
			text = Variable(BaseURL).String() + text
		}
		filled, missing := Fill(name, text, lookup)
		err = cmp.Or(err, missing)
		return filled
	})
	encoded, unfit := json.Marshal(args)
	if unfit != nil {
		err = cmp.Or(err, errors.New("a variable's value is not text in UTF-8"))
	}
	return steps.Step{Tool: s.Tool, Args: string(encoded), DelayMs: s.DelayMs}, err
}

// Fill fills in the variables of the argument that has that name.
func Fill(name, text string, lookup func(name string) (string, error)) (_ string, err error) {
	var filled strings.Builder
	for _, piece := range split(name, text) {
		if piece.variable != "" {
			value, missing := lookup(piece.variable)
			piece.text, err = value, cmp.Or(err, missing)
		}
		filled.WriteString(piece.text)
	}
	return filled.String(), err
}
