package dispatch

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Argument is a property as the manual and the shell's help show it.
type Argument struct {
	Name, Takes, Doc string
}

// Arguments lists the schema's properties, and those nested in them under dotted names.
func (s *Schema) Arguments() (list []Argument) {
	for _, property := range s.Properties {
		takes := property.takes()
		if slices.Contains(s.Required, property.Name) {
			takes += ", required"
		}
		list = append(list, Argument{property.Name, takes, property.Description})
		inner, prefix := property.Schema, property.Name+"."
		if inner.Items != nil {
			inner, prefix = inner.Items, property.Name+"[]."
		}
		for _, nested := range inner.Arguments() {
			nested.Name = prefix + nested.Name
			list = append(list, nested)
		}
	}
	return list
}

func (s *Schema) takes() string {
	switch {
	case s.Enum != nil:
		return strings.Join(s.Enum, " / ")
	case s.MinItems != nil:
		return fmt.Sprintf("list (%.0f to %.0f) of %s", *s.MinItems, *s.MaxItems, s.Items.takes())
	case s.Items != nil:
		return "list of " + s.Items.takes()
	case s.Minimum != nil:
		return fmt.Sprintf("%s, %s to %s", s.Type, plain(*s.Minimum), plain(*s.Maximum))
	}
	return s.Type
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
