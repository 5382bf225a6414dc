// Package socket connects the processes of one user. A socket is known by its path in the home's folder of sockets. On
// Windows the file there only names a pipe, since a packaged client's servers cannot connect to a socket's file.
package socket
