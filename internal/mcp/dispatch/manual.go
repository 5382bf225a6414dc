package dispatch

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// sharedHelp describes the arguments that mean the same in every tool, unless a tool gives them a text of its own. The
// schema leaves them bare, because the server's instructions explain them once.
var sharedHelp = map[string]string{
	"tab":     "A tab's handle, such as t3. Default: the current tab",
	"target":  `An element: a ref such as e12, a CSS selector, role=button[name="Save"] or text=Save`,
	"include": "Sections to add to the reply, separated by commas, such as snapshot, console",
}

// helper is a struct of arguments with help texts that no tag can hold: for an embedded field that means something else
// in this tool, or for a field whose tags already fill its line. Help maps their names to the texts.
type helper interface{ Help() map[string]string }

func (s *Schema) addHelp(t reflect.Type) {
	args, ok := reflect.Zero(t).Interface().(helper)
	if !ok {
		return
	}
	for name, text := range args.Help() {
		property := s.property(name)
		if property == nil {
			panic(fmt.Sprintf("%s has help for %q, which is not one of its arguments", t, name))
		}
		property.help = text
	}
}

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
		list = append(list, Argument{property.Name, takes, property.Help()})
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

// Help describes a property for the manual.
func (p Property) Help() string { return cmp.Or(p.help, p.Description, sharedHelp[p.Name]) }

// HoldsJSON reports whether a string may also be given as the JSON value that it holds.
func (s *Schema) HoldsJSON() bool { return s.holdsJSON }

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
