package crux

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"offstage/internal/fault"
)

const (
	key   = "the+s3cr3t"
	found = `{"record": {"metrics": {
		"largest_contentful_paint": {"histogram": [{"start": 0, "density": 0.6}, {"density": 0.3}, {"density": 0.1}], "percentiles": {"p75": 3100}},
		"cumulative_layout_shift": {"histogram": [{"start": "0.00", "density": 0.9}, {"density": 0.1}, {}], "percentiles": {"p75": "0.05"}}},
		"collectionPeriod": {"firstDate": {"year": 2026, "month": 1, "day": 2}, "lastDate": {"year": 2026, "month": 1, "day": 29}}}}`
	notFound = `{"error": {"code": 404, "status": "NOT_FOUND"}}`
)

type response struct {
	status int
	body   string
}

// serve answers with each response in turn, and collects the questions.
func serve(t *testing.T, responses ...response) (Client, *[]string) {
	var asked []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		question, _ := io.ReadAll(r.Body)
		if r.Method != http.MethodPost || r.URL.Query().Get("key") != key {
			t.Errorf("the service got %s %s", r.Method, r.URL)
		}
		next := responses[len(asked)]
		asked = append(asked, string(question))
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	}))
	t.Cleanup(server.Close)
	return Client{server.URL, key}, &asked
}

func TestAPageWithoutDataFallsBackToItsOrigin(t *testing.T) {
	client, asked := serve(t, response{404, notFound}, response{200, found})
	report, err := client.Query(t.Context(), "https://ada:pw@shop.example/cart?token=t#50%", "phone")
	want := []string{`{"formFactor":"PHONE","url":"https://shop.example/cart"}`, `{"formFactor":"PHONE","origin":"https://shop.example"}`}
	if err != nil || !slices.Equal(*asked, want) {
		t.Fatalf("asked %q: %v", *asked, err)
	}
	for _, says := range []string{
		"(phone, 2026-01-02 to 2026-01-29)", "LCP 3100 ms (needs improvement): 60% of visits good, 10% poor",
		"CLS 0.050 (good)", "INP not measured", "whole origin",
	} {
		if !strings.Contains(report.Text(), says) {
			t.Errorf("the report does not say %s:\n%s", says, report.Text())
		}
	}
}

func TestNoDataIsNoVerdict(t *testing.T) {
	client, _ := serve(t, response{404, notFound}, response{404, notFound})
	if report, err := client.Query(t.Context(), "https://shop.example", ""); err != nil || !strings.Contains(report.Text(), "says nothing of its speed") {
		t.Fatal(report.Text(), err)
	}
}

func TestFailuresNeverShowTheKey(t *testing.T) {
	for answer, code := range map[response]fault.Code{
		{429, `{}`}: fault.LimitExceeded, {400, `{"error": {"message": "` + key + ` is not valid"}}`}: fault.PolicyDenied,
		{404, "<html>"}: fault.NavigationFailed, {200, "{}"}: fault.NavigationFailed,
	} {
		client, _ := serve(t, answer)
		if _, err := client.Query(t.Context(), "https://shop.example/", ""); !fault.Is(err, code) || strings.Contains(err.Error(), "s3cr3t") {
			t.Errorf("%v gave %v", answer, err)
		}
	}
	closed := httptest.NewServer(nil)
	closed.Close()
	if _, err := (Client{closed.URL, key}).Query(t.Context(), "https://shop.example/", ""); err == nil || strings.Contains(err.Error(), "s3cr3t") {
		t.Error(err)
	}
}

func TestAPrivateAddressIsNeverSent(t *testing.T) {
	client, asked := serve(t)
	for _, address := range []string{"http://localhost:3000/", "http://127.0.0.1/", "http://[::1]/", "http://intranet/", "http://app.localhost/"} {
		if _, err := client.Query(t.Context(), address, ""); !fault.Is(err, fault.BadArgs) || len(*asked) > 0 {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
