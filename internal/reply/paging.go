package reply

import (
	"cmp"
	"fmt"
	"slices"

	"offstage/internal/fault"
)

const defaultLimit = 50

// Paging is the arguments that choose a page of a list.
type Paging struct {
	Limit int `json:"limit,omitzero" range:"1,1000" help:"The most entries on a page of the list. Default 50"`
	Page  int `json:"page,omitzero" range:"1,1000" help:"Which page of the list. Default 1"`
}

// Paged is one page of a list, newest first.
type Paged[T fmt.Stringer] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
	Page  int `json:"page"`
	Pages int `json:"pages"`
}

// Paginate cuts a list that is oldest first into pages of at most limit items and chars characters, and returns one.
func Paginate[T fmt.Stringer](items []T, paging Paging, chars int) (Paged[T], error) {
	paged := Paged[T]{Items: []T{}, Total: len(items), Page: max(1, paging.Page), Pages: 1}
	count, used := 0, 0
	for _, item := range slices.Backward(items) {
		length := len(item.String()) + 1
		if count == cmp.Or(paging.Limit, defaultLimit) || count > 0 && used+length > chars {
			paged.Pages, count, used = paged.Pages+1, 0, 0
		}
		count, used = count+1, used+length
		if paged.Pages == paged.Page {
			paged.Items = append(paged.Items, item)
		}
	}
	if paged.Page > paged.Pages {
		return paged, fault.New(fault.BadArgs, "page is %d, but the list has %s. Ask for an earlier one.", paged.Page, Count(paged.Pages, "page"))
	}
	return paged, nil
}

// Footer spells out the call for the next page, if there is one.
func (p Paged[T]) Footer(tool string) string {
	switch {
	case p.Pages == 1:
		return ""
	case p.Page == p.Pages:
		return fmt.Sprintf("Page %d of %d, %d in all.", p.Page, p.Pages, p.Total)
	}
	return fmt.Sprintf("Page %d of %d, %d in all. For the next, call %s with the same arguments and page: %d.", p.Page, p.Pages,
		p.Total, tool, p.Page+1)
}
