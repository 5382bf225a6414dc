// Package logs turns a tab's log into what an agent reads: its console, its requests and its issues. Every list says
// what is missing from it, and nothing in one holds a credential unless that was asked for.
package logs

import (
	"fmt"
	"time"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	// ListChars leaves room in a reply for what is said around a list, and SectionChars for an action's own reply.
	ListChars    = reply.DefaultChars - 3000
	SectionChars = 4000
)

// entry is an item of a list that may span several pages of the tab.
type entry interface {
	fmt.Stringer
	pageNumber() int
}

// List is a page of console lines, requests or issues.
type List[T entry] struct {
	reply.Paged[T]
	// Sources are the addresses of the tab's pages by their number, if the list spans several.
	Sources map[int]string `json:"sources,omitzero"`
	// Gaps say what is missing from the list.
	Gaps []string `json:"gaps,omitzero"`

	ifEmpty, more string
}

// View is how much of a list to show.
type View struct {
	reply.Paging
	// Section is set for a list that follows an action's own reply.
	Section bool
	// reserved is the share of the room that is kept for what is added to the items later.
	reserved float64
}

func newList[T entry](items []T, log wire.Log, view View, tool, ifEmpty string) (list List[T], err error) {
	chars := ListChars
	if view.Section {
		chars = SectionChars
	}
	list.Paged, err = reply.Paginate(items, view.Paging, chars-int(view.reserved*float64(chars)))
	list.ifEmpty, list.more = ifEmpty, list.Footer(tool)
	if view.Section && list.more != "" {
		list.more = fmt.Sprintf("%d older left out; %s lists them.", list.Total-len(list.Items), tool)
	}
	if len(log.Pages) > 1 && !view.Section {
		list.Sources = map[int]string{}
		for _, page := range log.Pages {
			list.Sources[page.Page] = reply.URL(page.URL)
		}
	}
	return list, err
}

// Text gives the items under the addresses of their pages, then what is missing.
func (l List[T]) Text() string {
	var lines []string
	if len(l.Items) == 0 {
		lines = append(lines, l.ifEmpty)
	}
	page := 0
	for _, item := range l.Items {
		if source, ok := l.Sources[item.pageNumber()]; ok && item.pageNumber() != page {
			lines = append(lines, "On "+source)
		}
		page = item.pageNumber()
		lines = append(lines, item.String())
	}
	return reply.Lines(append(append(lines, l.more), l.Gaps...)...)
}

// sum adds up one of the pages' counts.
func sum(pages []wire.LogPage, count func(wire.LogPage) int) (total int) {
	for _, page := range pages {
		total += count(page)
	}
	return total
}

// Time converts the epoch milliseconds of a log.
func Time(ms float64) time.Time { return time.UnixMicro(int64(ms * 1000)) }

func clock(ms float64) string { return Time(ms).Format(time.TimeOnly) }
