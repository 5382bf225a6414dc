// Package framework reads the Vue, React or Svelte app in a page, and follows the dev server behind it.
package framework

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/sources"
	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Describe names the apps, each with its route.
func Describe(apps []wire.App) string {
	var names []string
	for _, app := range apps {
		name := strings.TrimSpace(app.Framework + " " + reply.Unbroken(app.Version, 30))
		if app.Route != "" {
			name += ", route " + reply.Unbroken(redact.URL(app.Route), 200)
		}
		if app.RouteName != "" {
			name += " (" + reply.Unbroken(app.RouteName, 60) + ")"
		}
		names = append(names, name)
	}
	return strings.Join(slices.Compact(names), "; ")
}

// whyNone explains apps that gave no components.
func whyNone(apps []wire.App) string {
	switch {
	case len(apps) == 0:
		return "No Vue, React or Svelte app is mounted."
	case slices.ContainsFunc(apps, func(app wire.App) bool { return app.Production }):
		return "This is a production build, which has no component data."
	case strings.HasPrefix(apps[0].Version, "2"):
		return "Components are read from Vue 3 only."
	}
	return "No component is rendered there."
}

// Tree is the components of a page.
type Tree struct {
	wire.ComponentTree
	limit int
}

// Components reads the tree within an element or, without one, in the top frame. A limit of 0 is none.
func Components(ctx context.Context, tab *browser.Tab, within *target.Element, limit int) (Tree, error) {
	scope := cmp.Or(within, &target.Element{})
	tree, err := wire.Components.In(ctx, tab, scope.Frame, scope.Ref)
	hideSecrets(tree.Components)
	tree.Components = withoutInnards(tree.Components, locate(ctx, tab, scope.Frame, tree.Components))
	return Tree{tree, limit}, err
}

// Text gives a line for each component, indented by depth.
func (t Tree) Text() string {
	if len(t.Components) == 0 {
		return reply.Lines(Describe(t.Apps), whyNone(t.Apps))
	}
	lines := []string{Describe(t.Apps)}
	room, isCut := t.limit-200, t.Cut
	for _, line := range outline(t.Components, 0) {
		if room -= len(line) + 1; t.limit > 0 && room < 0 {
			isCut = true
			break
		}
		lines = append(lines, line)
	}
	if isCut {
		lines = append(lines, "The rest is left out. Give a target for one part of the page.")
	}
	return reply.Lines(lines...)
}

// outline shows the first few of a run of siblings of one kind, and counts the others.
func outline(components []*wire.Component, depth int) (lines []string) {
	const shown = 3
	indent := strings.Repeat("  ", depth)
	for len(components) > 0 {
		first := components[0]
		run := slices.IndexFunc(components, func(c *wire.Component) bool { return c.Name != first.Name })
		if run < 0 {
			run = len(components)
		}
		for _, component := range components[:min(run, shown)] {
			lines = append(append(lines, indent+"- "+line(component)), outline(component.Children, depth+1)...)
		}
		if run > shown {
			lines = append(lines, fmt.Sprintf("%s- … %d more %s", indent, run-shown, reply.Unbroken(first.Name, 80)))
		}
		components = components[run:]
	}
	return lines
}

func line(c *wire.Component) string {
	return nameOf(c) + bindings("props", c.Props) + bindings("state", c.State) + from(c)
}

func nameOf(c *wire.Component) string {
	if c.IsServer {
		return reply.Unbroken(c.Name, 80) + " (server)"
	}
	return reply.Unbroken(c.Name, 80)
}

func from(c *wire.Component) string {
	if c.File == "" || c.IsLibrary {
		return ""
	}
	return " from " + sources.Name(c.File, c.Line)
}

func bindings(label string, all []wire.Binding) string {
	if len(all) == 0 {
		return ""
	}
	pairs := make([]string, len(all))
	for i, binding := range all {
		value := reply.Plain(binding.Value, 80)
		if binding.IsText {
			value = reply.Quote(binding.Value, 80)
		}
		pairs[i] = reply.Unbroken(binding.Name, 40) + "=" + value
	}
	return fmt.Sprintf(" [%s: %s]", label, strings.Join(pairs, ", "))
}

func hideSecrets(components []*wire.Component) {
	for _, component := range components {
		for _, all := range [][]wire.Binding{component.Props, component.State} {
			for i, binding := range all {
				if all[i].Value = redact.Text(binding.Value); binding.IsText && binding.Value != "" && redact.IsSecret(binding.Name, binding.Value) {
					all[i] = wire.Binding{Name: binding.Name, Value: redact.Mark}
				}
			}
		}
		hideSecrets(component.Children)
	}
}

// Owner is the component that rendered an element, then its ancestors.
type Owner wire.ComponentTree

// OwnerOf finds it.
func OwnerOf(ctx context.Context, tab *browser.Tab, element target.Element) (Owner, error) {
	owners, err := wire.Owners.In(ctx, tab, element.Frame, element.Ref)
	locate(ctx, tab, element.Frame, owners.Components)
	owners.Components = ownFirst(owners.Components)
	hideSecrets(owners.Components)
	return Owner(owners), err
}

// String is empty in a page without an app.
func (o Owner) String() string {
	const ancestors = 6
	switch {
	case len(o.Apps) == 0:
		return ""
	case len(o.Components) == 0:
		return Describe(o.Apps) + ". " + whyNone(o.Apps)
	}
	text := line(o.Components[0])
	for _, ancestor := range o.Components[1:min(len(o.Components), 1+ancestors)] {
		text += " < " + nameOf(ancestor) + from(ancestor)
	}
	return text
}
