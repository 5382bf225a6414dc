package tools

import (
	"cmp"
	"context"
	"encoding/base64"
	"io"
	"mime"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/act"
	"offstage/internal/reply"
)

const (
	maxUpload      = 50 << 20
	maxFolderFiles = 1000
)

type dataArgs struct {
	Name     string `json:"name,omitzero" doc:"Without it, data to drop" help:"The file's name. Without one, the item is data to drop"`
	MIMEType string `json:"mimeType,omitzero" help:"Default: by the name's extension, or else the content"`
	Text     string `json:"text,omitzero" help:"The content, as text"`
	Base64   string `json:"base64,omitzero" help:"The content in base64, instead of text"`
}

type uploadArgs struct {
	Target string     `json:"target,omitzero" doc:"A file input, its button or a drop zone. Default: the picker last asked for"`
	Paths  []string   `json:"paths,omitzero" help:"Files or folders to read from disk"`
	Data   []dataArgs `json:"data,omitzero" doc:"Files made on the spot"`
}

func (a uploadArgs) Check() error {
	if count := len(a.Paths) + len(a.Data); count == 0 || count > 100 {
		return badArgs("give paths or data, with 1 to 100 items together.")
	}
	return nil
}

var uploadFile = dispatch.Spec[uploadArgs]{
	Name:         "browser_upload_file",
	Verb:         "upload target paths",
	Doc:          "Give the page files or folders, up to 50 MiB. No picker opens.",
	Traits:       dispatch.Replayed[uploadArgs],
	Effect:       dispatch.Acts,
	ExtraTimeout: func(uploadArgs, config.Settings) time.Duration { return 30 * time.Second },
	Returns:      []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a uploadArgs) (reply.Result, error) {
		items, err := a.items(call.Files)
		if err != nil {
			return nil, err
		}
		return act.Upload(ctx, call.Tab, a.Target, items)
	},
}

func (a uploadArgs) items(gate *files.Gate) (items []act.Item, err error) {
	room := maxUpload
	for _, path := range a.Paths {
		found, err := gate.FilesAt(path, maxFolderFiles)
		if err != nil {
			return nil, err
		}
		for _, file := range found {
			item, err := readUpTo(gate, file.Path, room)
			if err != nil {
				return nil, err
			}
			room -= len(item.Bytes)
			item.Name = file.Name
			items = append(items, item)
		}
	}
	for i, given := range a.Data {
		data := []byte(given.Text)
		if given.Base64 != "" {
			if data, err = base64.StdEncoding.DecodeString(given.Base64); err != nil || given.Text != "" {
				return nil, badArgs("data[%d] needs either text or valid base64.", i)
			}
		}
		if room -= len(data); room < 0 {
			return nil, tooLarge("data")
		}
		items = append(items, act.Item{Name: given.Name, Type: cmp.Or(given.MIMEType, typeOf(given.Name, data)), Bytes: data})
	}
	return items, nil
}

func readUpTo(gate *files.Gate, path string, room int) (item act.Item, err error) {
	file, err := gate.Open(path)
	if err != nil {
		return item, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return item, err
	}
	if info.Size() > int64(room) {
		return item, tooLarge(path)
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(room)))
	return act.Item{Type: typeOf(path, data), Modified: info.ModTime(), Bytes: data}, err
}

func tooLarge(what string) error {
	return fault.New(fault.LimitExceeded, "%q takes the upload past its limit of %d MiB a call. Upload less at once.", what, maxUpload>>20)
}

// typeOf goes by the extension, as a browser does, and by the content where that says nothing.
func typeOf(name string, data []byte) string {
	kind, _, _ := strings.Cut(cmp.Or(mime.TypeByExtension(filepath.Ext(name)), http.DetectContentType(data)), ";")
	return kind
}
