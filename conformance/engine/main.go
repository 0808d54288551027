// A Durable Task engine for the conformance checks: what the Durable extension is to a Functions host.
// It keeps its state in memory, listens on a free loopback port, and prints that port.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"time"

	"github.com/microsoft/durabletask-go/backend"
	"github.com/microsoft/durabletask-go/backend/sqlite"
	"google.golang.org/grpc"
)

// The stock workers sleep up to five seconds when idle, which would be counted as the app's time.
type eagerBackend struct{ backend.Backend }

func (b eagerBackend) GetOrchestrationWorkItem(ctx context.Context) (*backend.OrchestrationWorkItem, error) {
	return poll(ctx, b.Backend.GetOrchestrationWorkItem)
}

func (b eagerBackend) GetActivityWorkItem(ctx context.Context) (*backend.ActivityWorkItem, error) {
	return poll(ctx, b.Backend.GetActivityWorkItem)
}

func poll[T any](ctx context.Context, fetch func(context.Context) (T, error)) (T, error) {
	for {
		item, err := fetch(ctx)
		if !errors.Is(err, backend.ErrNoWorkItems) {
			return item, err
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// Warnings and errors only.
type quietLogger struct{ backend.Logger }

func (quietLogger) Debug(...any)          {}
func (quietLogger) Debugf(string, ...any) {}
func (quietLogger) Info(...any)           {}
func (quietLogger) Infof(string, ...any)  {}

func main() {
	logger := quietLogger{backend.DefaultLogger()}
	options := sqlite.NewSqliteOptions("")
	options.OrchestrationLockTimeout = 30 * time.Minute
	options.ActivityLockTimeout = 30 * time.Minute
	store := eagerBackend{sqlite.NewSqliteBackend(options, logger)}

	server := grpc.NewServer(grpc.MaxRecvMsgSize(1 << 28))
	executor, register := backend.NewGrpcExecutor(store, logger)
	register(server)
	hub := backend.NewTaskHubWorker(store,
		backend.NewOrchestrationWorker(store, executor, logger, backend.WithMaxParallelism(16)),
		backend.NewActivityTaskWorker(store, executor, logger, backend.WithMaxParallelism(64)),
		logger)
	if err := hub.Start(context.Background()); err != nil {
		log.Fatal(err)
	}

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.Addr().(*net.TCPAddr).Port)
	log.Fatal(server.Serve(listener))
}
