// Package har writes requests as an HTTP Archive. http://www.softwareishard.com/blog/har-12-spec/
package har

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage"
	"offstage/internal/diag/logs"
	"offstage/internal/redact"
	"offstage/internal/wire"
)

// unknown is the format's value for a size or time that was not measured.
const unknown = -1

type object = map[string]any

// Write writes HAR 1.2. The requests and bodies are written as they are given, so they come redacted or revealed.
// A request that was not answered has the status 0, as in Chrome's own files, and its outcome in _error.
func Write(w io.Writer, pages []wire.LogPage, requests []logs.Request, bodies map[int][]byte) error {
	listed := []object{}
	for _, page := range pages {
		began := page.Began
		for _, r := range requests {
			if r.Page == page.Page {
				began = min(began, r.Began)
			}
		}
		listed = append(listed, object{
			"id": pageID(page.Page), "title": redact.URL(page.URL), "startedDateTime": stamp(began), "pageTimings": object{},
		})
	}
	entries := []object{}
	for _, r := range requests {
		entries = append(entries, entry(r, bodies))
	}
	log := object{"version": "1.2", "creator": object{"name": "Offstage", "version": offstage.Version}, "pages": listed, "entries": entries}
	return json.MarshalWrite(w, object{"log": log}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
}

func entry(r logs.Request, bodies map[int][]byte) object {
	exchange := cmp.Or(r.Exchange, new(wire.Exchange))
	version, rest, _ := strings.Cut(exchange.StatusLine, " ")
	_, statusText, _ := strings.Cut(rest, " ")
	request := object{
		"method": r.Method, "url": r.URL, "httpVersion": version, "headers": exchange.RequestHeaders, "queryString": query(r.URL),
		"cookies": cookies(exchange.RequestHeaders, "Cookie"), "headersSize": unknown, "bodySize": 0,
	}
	if exchange.Body != "" || exchange.BodyCut {
		request["postData"], request["bodySize"] = postData(exchange), unknown
	}
	response := object{
		"status": r.Status, "statusText": statusText, "httpVersion": version, "headers": exchange.ResponseHeaders,
		"cookies": cookies(exchange.ResponseHeaders, "Set-Cookie"), "redirectURL": r.Redirect, "headersSize": unknown, "bodySize": unknown,
		"content": content(r, logs.HeaderValue(exchange.ResponseHeaders, "Content-Type"), bodies),
	}
	if r.Bytes != nil {
		response["bodySize"] = *r.Bytes
	}
	if r.Outcome != logs.Answered {
		response["_error"] = r.Result()
	}
	answered := max(r.Began, cmp.Or(r.Answered, r.Ended))
	wait, receive := answered-r.Began, max(0, r.Ended-answered)
	e := object{
		"pageref": pageID(r.Page), "startedDateTime": stamp(r.Began), "time": wait + receive, "request": request, "response": response,
		"cache": object{}, "timings": object{"send": 0, "wait": wait, "receive": receive}, "_resourceType": r.Type,
	}
	if exchange.Address != "" {
		e["serverIPAddress"] = exchange.Address
	}
	return e
}

func postData(exchange *wire.Exchange) object {
	data := object{"mimeType": logs.HeaderValue(exchange.RequestHeaders, "Content-Type")}
	if exchange.Form {
		data["params"] = fields(exchange.Body)
	} else {
		data["text"] = exchange.Body
	}
	if exchange.BodyCut {
		data["comment"] = "Only the first 16 KiB are kept, and no files."
	}
	return data
}

func content(r logs.Request, mimeType string, bodies map[int][]byte) object {
	c := object{"mimeType": cmp.Or(mimeType, "x-unknown"), "size": 0}
	body, isKnown := bodies[r.ID]
	switch {
	case isKnown && logs.IsText(body):
		c["size"], c["text"] = len(body), string(body)
	case isKnown:
		c["size"], c["text"], c["encoding"] = len(body), base64.StdEncoding.EncodeToString(body), "base64"
	case r.Bytes != nil:
		c["size"] = *r.Bytes
	}
	return c
}

func query(address string) []wire.Header {
	_, encoded, _ := strings.Cut(address, "?")
	return fields(encoded)
}

// fields keeps the order of the fields, which url.ParseQuery loses.
func fields(encoded string) (pairs []wire.Header) {
	for field := range strings.FieldsFuncSeq(encoded, func(c rune) bool { return c == '&' }) {
		name, value, _ := strings.Cut(field, "=")
		pairs = append(pairs, wire.Header{Name: unescape(name), Value: unescape(value)})
	}
	return pairs
}

func unescape(text string) string {
	plain, _ := url.QueryUnescape(text)
	return cmp.Or(plain, text)
}

func cookies(headers []wire.Header, name string) (pairs []wire.Header) {
	for _, header := range headers {
		if !strings.EqualFold(header.Name, name) {
			continue
		}
		for cookie := range strings.SplitSeq(header.Value, ";") {
			key, value, _ := strings.Cut(strings.TrimSpace(cookie), "=")
			pairs = append(pairs, wire.Header{Name: key, Value: value})
			if name == "Set-Cookie" {
				break // The rest are attributes.
			}
		}
	}
	return pairs
}

func pageID(number int) string { return fmt.Sprintf("page_%d", number) }

func stamp(ms float64) string { return logs.Time(ms).UTC().Format("2006-01-02T15:04:05.000Z07:00") }
