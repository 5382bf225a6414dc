package dispatch

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/reply"
)

// maxInteger keeps every integer exact, and every number of milliseconds a valid duration.
const maxInteger = 1 << 40

// otherSpellings are accepted wherever there is a target, and appear in no schema.
var otherSpellings = map[string]string{"ref": "target", "selector": "target"}

// conform checks a call's arguments against the schema and returns them in its exact types. It forgives what models
// and shells send in place of those: "5" for 5, "true" for true, JSON text for a list or object, null for nothing.
func (s *Schema) conform(args []byte) (map[string]any, error) {
	var value any = map[string]any{}
	if text := bytes.TrimSpace(args); len(text) > 0 && string(text) != "null" {
		value = nil
		if err := unmarshal(text, &value); err != nil {
			return nil, fault.New(fault.BadArgs, "the arguments are not JSON (%v). Pass one JSON object.", err)
		}
	}
	return s.object(value, "")
}

func (s *Schema) coerce(value any, path string) (any, error) {
	switch s.Type {
	case "object":
		return s.object(value, path)
	case "array":
		return s.array(value, path)
	case "string":
		return s.text(value, path)
	case "boolean":
		// A model that sends "yes" or 1 may have meant another argument, so a call takes fewer words than a setting.
		if word, ok := lenient.Choice(fmt.Sprint(value), []string{"true", "false"}); ok {
			return word == "true", nil
		}
		return nil, wrong(path, value, "true or false")
	}
	return s.number(value, path)
}

func (s *Schema) object(value any, path string) (map[string]any, error) {
	given, ok := parsed(value).(map[string]any)
	if !ok {
		return nil, wrong(cmp.Or(path, "arguments"), value, "an object with "+s.names())
	}
	if path != "" {
		path += "."
	}
	object := map[string]any{}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		name := key
		if s.property(name) == nil {
			name = otherSpellings[key]
		}
		property := s.property(name)
		switch {
		case property == nil:
			return nil, fault.New(fault.BadArgs, "%s is not an argument. The arguments are: %s.", reply.Quote(path+key, 80), s.names())
		case given[key] == nil:
			continue
		case object[name] != nil:
			return nil, fault.New(fault.BadArgs, "%s%s is given twice, under two spellings. Give it once.", path, name)
		}
		var err error
		if object[name], err = property.coerce(given[key], path+name); err != nil {
			return nil, err
		}
	}
	for _, name := range s.Required {
		if object[name] == nil {
			return nil, fault.New(fault.BadArgs, "%s%s is missing. The arguments are: %s.", path, name, s.names())
		}
	}
	return object, nil
}

func (s *Schema) array(value any, path string) (any, error) {
	given, ok := parsed(value).([]any)
	if !ok {
		given = []any{value}
	}
	if count := float64(len(given)); s.MinItems != nil && (count < *s.MinItems || count > *s.MaxItems) {
		return nil, fault.New(fault.BadArgs, "%s has %s. It takes %v to %v.", path, reply.Count(len(given), "item"), *s.MinItems, *s.MaxItems)
	}
	items := make([]any, len(given))
	for i, item := range given {
		var err error
		if items[i], err = s.Items.coerce(item, fmt.Sprintf("%s[%d]", path, i)); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (s *Schema) text(value any, path string) (any, error) {
	var text string
	switch value := value.(type) {
	case string:
		text = value
	case writtenNumber, bool:
		text = fmt.Sprint(value)
	default:
		if !s.holdsJSON {
			return nil, wrong(path, value, "a string")
		}
		encoded, err := lenient.Marshal(value)
		return string(encoded), err
	}
	if s.Enum == nil {
		return text, nil
	}
	if choice, ok := lenient.Choice(text, s.Enum); ok {
		return choice, nil
	}
	return nil, wrong(path, value, "one of "+strings.Join(s.Enum, ", "))
}

func (s *Schema) number(value any, path string) (any, error) {
	wanted := map[string]string{"integer": "a whole number", "number": "a number"}[s.Type]
	least, most := float64(-maxInteger), float64(maxInteger)
	if s.Minimum != nil {
		least, most = *s.Minimum, *s.Maximum
		wanted += fmt.Sprintf(" from %s to %s", plain(least), plain(most))
	}
	number, isNumber := lenient.Number(fmt.Sprint(value))
	fitsType := s.Type == "number" || number == math.Trunc(number)
	if !isNumber || !fitsType || number < least || number > most {
		return nil, wrong(path, value, wanted)
	}
	return number, nil
}

func (s *Schema) names() string {
	names := make([]string, len(s.Properties))
	for i, property := range s.Properties {
		names[i] = property.Name
	}
	return strings.Join(names, ", ")
}

// parsed returns the value that JSON text holds, and any other value as it is.
func parsed(value any) any {
	var inner any
	if text, ok := value.(string); ok && unmarshal([]byte(text), &inner) == nil {
		return inner
	}
	return value
}

// writtenNumber is a number as it was written, so that a long one given for a string loses no digit.
type writtenNumber string

func (n writtenNumber) MarshalJSON() ([]byte, error) { return []byte(n), nil }

var keepsNumbers = json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, value *any) error {
	if decoder.PeekKind() != '0' {
		return json.SkipFunc
	}
	written, err := decoder.ReadValue()
	*value = writtenNumber(written)
	return err
}))

func unmarshal(data []byte, value any) error { return lenient.Unmarshal(data, value, keepsNumbers) }

func wrong(path string, value any, wanted string) error {
	shown, _ := lenient.Marshal(value)
	return fault.New(fault.BadArgs, "%s is %s. It must be %s.", path, reply.Clip(string(shown), 80), wanted)
}
