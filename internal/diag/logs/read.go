package logs

import (
	"context"

	"offstage/internal/browser"
	"offstage/internal/redact"
	"offstage/internal/wire"
)

// Read returns a tab's log. Unless reveal is set, it hides the agent's secrets, which a page may
// log, or send under a name that tells nothing.
func Read(ctx context.Context, tab *browser.Tab, query wire.LogQuery, reveal bool) (wire.Log, error) {
	log, err := wire.ReadLog.On(ctx, tab, query)
	if reveal {
		return log, err
	}
	return WithoutSecrets(tab, log), err
}

// WithoutSecrets hides, in place, the agent's secrets. A reply would hide them too, but not once a long text has been cut or a file
// written.
func WithoutSecrets(tab *browser.Tab, log wire.Log) wire.Log {
	typed := tab.Secrets()
	if len(typed) == 0 {
		return log
	}
	for i, line := range log.Lines {
		log.Lines[i].Text = redact.Known(line.Text, typed)
	}
	hide := func(text *string) { *text = redact.Known(*text, typed) }
	for i := range log.Pages {
		hide(&log.Pages[i].URL)
	}
	for i := range log.Requests {
		request := &log.Requests[i]
		hide(&request.URL)
		hide(&request.Redirect)
		if exchange := request.Exchange; exchange != nil {
			hide(&exchange.Body)
			for _, headers := range [][]wire.Header{exchange.RequestHeaders, exchange.ResponseHeaders} {
				for j, header := range headers {
					headers[j].Value = redact.Known(header.Value, typed)
				}
			}
		}
	}
	return log
}
