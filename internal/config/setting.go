package config

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/home"
	"offstage/internal/lenient"
)

// setting is what one field of Settings declares.
type setting struct {
	field               reflect.StructField
	flag, variable, key string
	fallback            string
	choices             []string
	least, most         int
	isPath, isWhole     bool
}

var declared = declare()

func declare() (settings []setting) {
	wordStart, firstCapitals := regexp.MustCompile(`([a-z])([A-Z])`), regexp.MustCompile(`^[A-Z]+`)
	for field := range reflect.TypeFor[Settings]().Fields() {
		if field.Tag == "" {
			continue
		}
		s := setting{
			field:    field,
			flag:     strings.ToLower(wordStart.ReplaceAllString(field.Name, "$1-$2")),
			variable: "OFFSTAGE_" + strings.ToUpper(wordStart.ReplaceAllString(field.Name, "${1}_$2")),
			key:      firstCapitals.ReplaceAllStringFunc(field.Name, strings.ToLower),
			fallback: field.Tag.Get("default"),
			choices:  splitCommas(field.Tag.Get("choices")),
			most:     math.MaxInt32,
			isPath:   field.Tag.Get("path") == "true",
			isWhole:  field.Tag.Get("whole") == "true",
		}
		if limits, ok := field.Tag.Lookup("range"); ok {
			if _, err := fmt.Sscanf(limits, "%d,%d", &s.least, &s.most); err != nil {
				panic(fmt.Sprintf("the range of %s: %v", s.key, err))
			}
		}
		settings = append(settings, s)
	}
	return settings
}

func (s setting) isList() bool { return s.field.Type.Kind() == reflect.Slice }

func (s setting) typeName() string {
	switch {
	case s.isPath:
		return "path"
	case s.isList():
		return "list"
	}
	return s.field.Type.String()
}

func (s setting) usage() string {
	if len(s.choices) == 0 {
		return s.field.Tag.Get("help")
	}
	return s.field.Tag.Get("help") + ": " + strings.Join(s.choices, ", ")
}

// splitVariable separates several paths in one variable as PATH does.
func (s setting) splitVariable(text string) []string {
	if s.isList() && s.isPath {
		return filepath.SplitList(text)
	}
	if s.isWhole {
		return strings.Split(text, "\n")
	}
	return []string{text}
}

// assign sets the field from one source. A list takes all of the texts, anything else the last.
func (s setting) assign(settings *Settings, texts ...string) (err error) {
	var value any
	switch s.field.Type.Kind() {
	case reflect.Slice:
		value, err = s.parseList(texts)
	case reflect.Bool:
		value, err = parseBool(texts[len(texts)-1])
	case reflect.Int:
		value, err = s.parseInt(texts[len(texts)-1])
	default:
		value, err = s.parseString(texts[len(texts)-1])
	}
	if err == nil {
		reflect.ValueOf(settings).Elem().FieldByIndex(s.field.Index).Set(reflect.ValueOf(value))
	}
	return err
}

func (s setting) parseList(texts []string) (list []string, err error) {
	if !s.isPath && !s.isWhole {
		texts = splitCommas(strings.Join(texts, ","))
	}
	for _, text := range texts {
		item, err := s.parseString(text)
		if err != nil {
			return nil, err
		}
		if item != "" && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	if len(list) == 0 && len(s.choices) > 0 {
		return nil, fmt.Errorf("the list is empty. Name at least one of %s", strings.Join(s.choices, ", "))
	}
	return list, nil
}

func (s setting) parseString(text string) (string, error) {
	text = strings.TrimSpace(text)
	switch {
	case len(s.choices) > 0:
		if choice, ok := lenient.Choice(text, s.choices); ok {
			return choice, nil
		}
		return "", fmt.Errorf("%q is not a choice. Use one of %s", text, strings.Join(s.choices, ", "))
	case text == "" && s.fallback != "":
		return "", fmt.Errorf("the value is empty. Give one, or leave the setting out for %q", s.fallback)
	case s.isPath:
		return home.ExpandTilde(text), nil
	}
	return text, nil
}

func (s setting) parseInt(text string) (int, error) {
	number, ok := lenient.Integer(text)
	if !ok || number < s.least || number > s.most {
		return 0, fmt.Errorf("%q will not do. Use a whole number from %d to %d", text, s.least, s.most)
	}
	return number, nil
}

func parseBool(text string) (bool, error) {
	if isOn, ok := lenient.Bool(text); ok {
		return isOn, nil
	}
	return false, fmt.Errorf("%q is not a choice. Use true or false", text)
}

func splitCommas(text string) []string {
	return strings.Fields(strings.ReplaceAll(text, ",", " "))
}
