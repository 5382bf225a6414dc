package logs

import (
	"fmt"
	"slices"
	"strings"

	"offstage/internal/origin"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const maxReceipts, receiptChars = 10, 160

// Receipts names the writes among an action's requests, and counts its beacons. It is empty if there were neither.
func Receipts(requests []wire.Request) string {
	var lines []string
	counts, beacons := map[string]int{}, 0
	for _, request := range requests {
		switch {
		case !isWrite(request):
		case request.Type == "ping" || request.Type == "csp_report":
			beacons++
		default:
			line := receiptOf(request)
			if counts[line]++; counts[line] == 1 {
				lines = append(lines, line)
			}
		}
	}
	more := 0
	for i, line := range lines {
		if lines[i] += reply.Times(counts[line]); i >= maxReceipts {
			more += counts[line]
		}
	}
	if more > 0 {
		lines = append(lines[:maxReceipts], reply.Count(more, "more write")+" (see browser_network_requests)")
	}
	if beacons > 0 {
		lines = append(lines, reply.Count(beacons, "beacon"))
	}
	if len(lines) == 0 {
		return ""
	}
	return "Sent: " + strings.Join(lines, "; ")
}

func isWrite(request wire.Request) bool {
	return !slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, request.Method)
}

// receiptOf leaves out the origin of a request to the page's own.
func receiptOf(request wire.Request) string {
	address := request.URL
	if own := origin.OriginOf(address); request.Exchange != nil && request.Exchange.Origin == own {
		address = strings.TrimPrefix(address, own)
	}
	outcome := "(no answer yet)"
	switch {
	case request.Status != 0 && request.From != "":
		outcome = fmt.Sprintf("%d (from %s)", request.Status, request.From)
	case request.Status != 0:
		outcome = fmt.Sprint(request.Status)
	case request.Error == "net::ERR_BLOCKED_BY_CLIENT":
		outcome = "(stopped before it left)"
	case request.Error != "":
		outcome = "(no answer: " + request.Error + ")"
	}
	return fmt.Sprintf("%s %s %s", reply.Unbroken(request.Method, 20), reply.Clip(reply.URL(address), receiptChars), outcome)
}
