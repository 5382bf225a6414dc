package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"path"
	"slices"
	"time"
)

const binary = "offstage"

// Every file has the same time, so that the same source gives the same checksums.
var modified = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

func (c contents) zip(folder string) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: modified})
		if err == nil {
			_, err = file.Write(c[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

func (c contents) tarball(folder string) ([]byte, error) {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		header := &tar.Header{Name: path.Join(folder, name), Size: int64(len(c[name])), Mode: 0o644, ModTime: modified}
		if name == binary {
			header.Mode = 0o755
		}
		err := archive.WriteHeader(header)
		if err == nil {
			_, err = archive.Write(c[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return data.Bytes(), err
}
