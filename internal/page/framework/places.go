package framework

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/sources"
	"offstage/internal/wire"
)

// locate gives each component its file and line, and returns those that the project's own code uses.
func locate(ctx context.Context, tab *browser.Tab, frame int, roots []*wire.Component) (isUsedByApp map[*wire.Component]bool) {
	all := flatten(roots)
	var asked []*wire.Written
	var places []wire.CodePlace
	for _, component := range all {
		for _, written := range []*wire.Written{&component.Inside, &component.Used} {
			if written.Place != nil {
				asked, places = append(asked, written), append(places, *written.Place)
			}
		}
	}
	for i, location := range sources.Locate(ctx, tab, frame, places) {
		asked[i].Location = &location
	}
	isUsedByApp = map[*wire.Component]bool{}
	for _, c := range all {
		inside, used := *cmp.Or(c.Inside.Location, &wire.Location{}), *cmp.Or(c.Used.Location, &wire.Location{})
		c.File, c.Line, c.Inside, c.Used = cmp.Or(inside.File, c.File), inside.Line, wire.Written{}, wire.Written{}
		// One that renders nothing of its own is judged by who uses it.
		c.IsLibrary = inside.IsLibrary || isInstalled(c.File) || inside == wire.Location{} && c.File == "" && used.IsLibrary
		isUsedByApp[c] = used.File != "" && !used.IsLibrary && !isInstalled(used.File)
	}
	return isUsedByApp
}

func isInstalled(file string) bool {
	return strings.Contains(file, "node_modules") || strings.Contains(file, ".svelte-kit")
}

func flatten(components []*wire.Component) (all []*wire.Component) {
	for _, component := range components {
		all = append(append(all, component), flatten(component.Children)...)
	}
	return all
}

func isOwn(c *wire.Component) bool { return c.File != "" && !c.IsLibrary }

// withoutInnards leaves out the components that libraries use among themselves, unless the tree has no others.
func withoutInnards(roots []*wire.Component, isUsedByApp map[*wire.Component]bool) []*wire.Component {
	if !slices.ContainsFunc(flatten(roots), isOwn) {
		return roots
	}
	var prune func([]*wire.Component) []*wire.Component
	prune = func(components []*wire.Component) (kept []*wire.Component) {
		for _, c := range components {
			if c.Children = prune(c.Children); c.IsLibrary && !isUsedByApp[c] {
				kept = append(kept, c.Children...)
			} else {
				kept = append(kept, c)
			}
		}
		return kept
	}
	return prune(roots)
}

// ownFirst drops the libraries' components from a chain that has one of the project's. Only the first keeps its values.
func ownFirst(chain []*wire.Component) []*wire.Component {
	if slices.ContainsFunc(chain, isOwn) {
		chain = slices.DeleteFunc(chain, func(c *wire.Component) bool { return c.IsLibrary })
	}
	for _, ancestor := range chain[min(1, len(chain)):] {
		ancestor.Props, ancestor.State = nil, nil
	}
	return chain
}
