package dispatch

import (
	"bytes"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"offstage/internal/lenient"
	"offstage/internal/steps"
)

// Schema is the part of JSON Schema that every MCP client accepts: one type for each property, items on arrays,
// properties on objects, and no references or alternatives.
//
// It is made from a struct. An embedded struct adds its fields, and each field's tags are:
//
//	json   its name; without omitzero it is required
//	doc    its description in the schema, which every agent pays for; leave it out where the name is enough
//	help   its description in the manual and the shell's help, if that should differ; see also manual.go
//	enum   the only values it takes, separated by commas
//	range  the least and greatest number, or number of items
//	text   "json" for a string that may also be given as the JSON value that it holds
//	script "true" if the page could come to run it, which --no-eval forbids
//	secret a steps.SecretKind, if it may hold a secret that a test session must not keep
type Schema struct {
	Type        string     `json:"type"`
	Description string     `json:"description,omitzero"`
	Enum        []string   `json:"enum,omitzero"`
	Minimum     *float64   `json:"minimum,omitzero"`
	Maximum     *float64   `json:"maximum,omitzero"`
	MinItems    *float64   `json:"minItems,omitzero"`
	MaxItems    *float64   `json:"maxItems,omitzero"`
	Items       *Schema    `json:"items,omitzero"`
	Properties  Properties `json:"properties,omitzero"`
	Required    []string   `json:"required,omitzero"`

	help                     string
	holdsJSON, carriesScript bool
	secret                   steps.SecretKind
}

// Properties keep the order in which they were declared, which puts the main arguments first.
type Properties []Property

// Property is a named Schema.
type Property struct {
	Name string
	*Schema
}

// MarshalJSON writes the properties as an object.
func (p Properties) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(p))
	for i, property := range p {
		value, err := lenient.Marshal(property.Schema)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Appendf(nil, "%q:%s", property.Name, value)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

func (s *Schema) add(name string, property *Schema) {
	s.Properties = append(s.Properties, Property{name, property})
}

func (s *Schema) property(name string) *Schema {
	for _, property := range s.Properties {
		if property.Name == name {
			return property.Schema
		}
	}
	return nil
}

func schemaOf(t reflect.Type) *Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.String:
		return &Schema{Type: "string"}
	case reflect.Bool:
		return &Schema{Type: "boolean"}
	case reflect.Int:
		return &Schema{Type: "integer"}
	case reflect.Float64:
		return &Schema{Type: "number"}
	case reflect.Slice:
		return &Schema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Struct:
		object := &Schema{Type: "object", Properties: Properties{}}
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() && !field.Anonymous {
				object.addField(field)
			}
		}
		object.addHelp(t)
		return object
	}
	panic(fmt.Sprintf("%s has no portable schema", t))
}

func (s *Schema) addField(field reflect.StructField) {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	if options != "omitzero" {
		s.Required = append(s.Required, name)
	}
	property := schemaOf(field.Type)
	property.Description = field.Tag.Get("doc")
	property.help = field.Tag.Get("help")
	property.holdsJSON = field.Tag.Get("text") == "json"
	property.carriesScript = field.Tag.Get("script") == "true"
	property.secret = steps.SecretKind(field.Tag.Get("secret"))
	if values := field.Tag.Get("enum"); values != "" {
		leaf := property
		if property.Items != nil {
			leaf = property.Items
		}
		leaf.Enum = strings.Split(values, ",")
	}
	if least, most, ok := strings.Cut(field.Tag.Get("range"), ","); ok && property.Items != nil {
		property.MinItems, property.MaxItems = bound(least), bound(most)
	} else if ok {
		property.Minimum, property.Maximum = bound(least), bound(most)
	}
	s.add(name, property)
}

func bound(text string) *float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("range tag: " + err.Error())
	}
	return &value
}
