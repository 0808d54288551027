package io.pqax.storage.internal.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** An open connection, which carries one exchange at a time. Any fault closes it. */
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
    private volatile @Nullable Channel channel;
    private volatile @Nullable Arrival arrival;
    private volatile boolean isClosed;

    Future<Reply> send(FullHttpRequest outgoing, Request request) {
        Arrival expected = new Arrival(request);
        arrival = expected;
        Objects.requireNonNull(channel).writeAndFlush(outgoing).addListener((ChannelFutureListener) written -> {
            if (!written.isSuccess()) {
                close(written.cause());
            }
        });
        return expected.reply();
    }

    boolean isOpen() {
        return !isClosed;
    }

    /** An exchange that is under way fails with {@code cause}. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the closing.
    void close(Throwable cause) {
        isClosed = true;
        Arrival pending = arrival;
        if (pending != null) {
            pending.reply().completeExceptionally(cause);
        }
        Objects.requireNonNull(channel).close();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        channel = context.channel();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        Arrival pending = arrival;
        if (pending == null || part.decoderResult().isFailure()) {
            close(new IOException("The server sent something other than the answer."));
            return;
        }
        Reply whole = pending.add(part);
        if (whole != null) {
            arrival = null;
            if (!pending.keepsAlive()) {
                close(new ClosedChannelException());
            }
            pending.reply().complete(whole);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            close(new TimeoutException());
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close(new ClosedChannelException());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        close(cause);
    }
}
