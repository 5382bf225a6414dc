package har

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"offstage/internal/diag/logs"
	"offstage/internal/wire"
)

func TestEveryEntryHasWhatTheFormatRequires(t *testing.T) {
	exchange := &wire.Exchange{
		StatusLine: "HTTP/1.1 201 Created", Form: true, Body: "b=1+2&a=%C3%BC",
		RequestHeaders:  []wire.Header{{Name: "Cookie", Value: "x=1; y=2"}},
		ResponseHeaders: []wire.Header{{Name: "set-cookie", Value: "z=3; Path=/"}},
	}
	requests := []logs.Request{
		logs.NewRequest(wire.Request{
			ID: 1, Page: 1, URL: "http://x/?q=hat", Status: 201, Began: 1000, Answered: 1030, Ended: 1040, Exchange: exchange,
		}, true),
		logs.NewRequest(wire.Request{ID: 2, Page: 1, URL: "http://x/hang", Began: 2000}, true),
	}
	var file bytes.Buffer
	var archive struct {
		Log struct{ Entries []map[string]any }
	}
	if err := Write(&file, []wire.LogPage{{Page: 1}}, requests, map[int][]byte{1: {0xff}}); err != nil || json.Unmarshal(file.Bytes(), &archive) != nil {
		t.Fatal(err, file.String())
	}
	lookUp := func(entry int, path string) (value any) {
		value = archive.Log.Entries[entry]
		for key := range strings.SplitSeq(path, ".") {
			value = value.(map[string]any)[key]
		}
		return value
	}

	const required = `startedDateTime time cache timings.send timings.wait timings.receive request.method request.url request.httpVersion
		request.cookies request.headers request.queryString request.headersSize request.bodySize response.status response.statusText response.httpVersion
		response.cookies response.headers response.content.size response.content.mimeType response.redirectURL response.headersSize response.bodySize`
	for path := range strings.FieldsSeq(required) {
		if lookUp(0, path) == nil || lookUp(1, path) == nil {
			t.Errorf("an entry lacks %s", path)
		}
	}
	for path, want := range map[string]string{
		"startedDateTime": "1970-01-01T00:00:01.000Z", "time": "40", "timings.wait": "30", "response.statusText": "Created",
		"response.content.text":   "/w==",
		"request.postData.params": "[map[name:b value:1 2] map[name:a value:ü]]", "request.queryString": "[map[name:q value:hat]]",
		"request.cookies": "[map[name:x value:1] map[name:y value:2]]", "response.cookies": "[map[name:z value:3]]",
	} {
		if got := fmt.Sprint(lookUp(0, path)); got != want {
			t.Errorf("%s is %s, not %s", path, got, want)
		}
	}
	if got := fmt.Sprintf("%v %v %v", lookUp(1, "response.status"), lookUp(1, "response._error"), lookUp(1, "time")); got != "0 pending 0" {
		t.Errorf("a pending request is %s", got)
	}
}
