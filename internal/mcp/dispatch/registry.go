package dispatch

import (
	"slices"
	"strings"

	"offstage/internal/config"
	"offstage/internal/fault"
)

// Registry holds every declared tool, offered or not.
type Registry struct {
	Tools    []*Tool
	sections []Section
	footer   Footer
}

// NewRegistry builds the tools from their declarations.
func NewRegistry(groups []Group, sections []Section, footer Footer) *Registry {
	r := &Registry{sections: sections, footer: footer}
	for _, group := range groups {
		for _, declaration := range group.Tools {
			tool := declaration.define(r.sections)
			tool.Group = group.Name
			r.Tools = append(r.Tools, tool)
		}
	}
	return r
}

// Offered returns the tools that the settings let an agent see and call.
func (r *Registry) Offered(settings config.Settings) []*Tool {
	return slices.DeleteFunc(slices.Clone(r.Tools), func(t *Tool) bool { return !t.isOffered(settings) })
}

// SectionNames lists what include takes.
func (r *Registry) SectionNames() string {
	names := make([]string, len(r.sections))
	for i, section := range r.sections {
		names[i] = section.Name
	}
	return strings.Join(names, ", ")
}

func (t *Tool) isOffered(settings config.Settings) bool {
	isForbidden := settings.ReadOnly && t.alwaysChanges || settings.NoEval && t.Schema.needsScript()
	return slices.Contains(settings.Tools, t.Group) && !isForbidden && (t.offered == nil || t.offered(settings))
}

// Find returns the tool with that name.
func (r *Registry) Find(name string) (*Tool, error) {
	for _, tool := range r.Tools {
		if tool.Name == name {
			return tool, nil
		}
	}
	return nil, fault.New(fault.BadArgs, "there is no tool %q. The tools are: %s.", name, strings.Join(r.names(), ", "))
}

func (r *Registry) names() (names []string) {
	for _, tool := range r.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func (r *Registry) findSections(include string) (found []Section, err error) {
	for _, name := range strings.FieldsFunc(strings.ToLower(include), func(c rune) bool { return c == ',' || c == ' ' }) {
		isIt := func(section Section) bool { return section.Name == name }
		i := slices.IndexFunc(r.sections, isIt)
		if i < 0 {
			return nil, fault.New(fault.BadArgs, "include names %q, and nothing was done. It takes: %s.", name, r.SectionNames())
		}
		if !slices.ContainsFunc(found, isIt) {
			found = append(found, r.sections[i])
		}
	}
	return found, nil
}
