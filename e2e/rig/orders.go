package rig

import (
	"fmt"
	"net/http"
	"strings"
	"time"
)

// OrderStatus is what the page of order n says.
func OrderStatus(n int) string { return []string{"Shipped", "Packed"}[n%2] }

// OrdersTotal is the sum of the first orders' amounts.
func OrdersTotal(orders int) int { return 7 * orders * (orders + 1) / 2 }

// ServeOrders serves a list of orders from /orders/1 on, each page with a link to the next. An order's own page, at
// /order/N, answers after the delay.
func ServeOrders(site *Site, pages, ordersEach int, delay time.Duration) {
	for page := 1; page <= pages; page++ {
		var html strings.Builder
		fmt.Fprintf(&html, "<title>Orders</title><h1>Orders, page %d</h1><table><tr><th>Order<th>Customer<th>Amount", page)
		for n := (page-1)*ordersEach + 1; n <= page*ordersEach; n++ {
			fmt.Fprintf(&html, `<tr><td><a href="/order/%d">A-%[1]d</a><td>Customer %d<td>%d`, n, n%13, 7*n)
			site.Handle(fmt.Sprint("/order/", n), func(w http.ResponseWriter, _ *http.Request) {
				time.Sleep(delay)
				w.Header().Set("Cache-Control", "no-store")
				fmt.Fprintf(w, `<!doctype html><title>Order</title><h1>Order A-%d</h1><p id="status">%s</p>`, n, OrderStatus(n))
			})
		}
		html.WriteString("</table>")
		if page < pages {
			fmt.Fprintf(&html, `<a id="next" href="/orders/%d">Next</a>`, page+1)
		}
		site.Serve(fmt.Sprint("/orders/", page), html.String())
	}
}
