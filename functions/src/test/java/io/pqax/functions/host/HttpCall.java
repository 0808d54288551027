package io.pqax.functions.host;

import com.microsoft.azure.functions.HttpMethod;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatus;
import com.microsoft.azure.functions.HttpStatusType;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTTP request, which finds its function by the routes in the annotations. */
public record HttpCall(HttpMethod getHttpMethod, String url, Map<String, String> getHeaders, Optional<String> getBody)
        implements HttpRequestMessage<Optional<String>> {
    private static final Pattern ROUTE_VALUE = Pattern.compile("\\{(\\w+)}");

    public static HttpCall of(String method, String url, Map<String, String> headers, String body) {
        return new HttpCall(
                HttpMethod.valueOf(method), url, headers, Optional.of(body).filter(text -> !text.isEmpty()));
    }

    public Answer send(DurableClientContext durable) {
        for (AppFunction function : AppFunction.ALL) {
            HttpTrigger trigger = function.binding(HttpTrigger.class);
            if (trigger == null || !List.of(trigger.methods()).contains(getHttpMethod)) {
                continue;
            }
            String route = "/api/" + ROUTE_VALUE.matcher(trigger.route()).replaceAll("(?<$1>[^/]+)");
            Matcher path = Pattern.compile(route)
                    .matcher(URI.create(url.replaceFirst("\\?.*", "")).getRawPath());
            if (path.matches()) {
                Map<String, String> values = new HashMap<>();
                ROUTE_VALUE
                        .matcher(trigger.route())
                        .results()
                        .forEach(name -> values.put(name.group(1), decode(path.group(name.group(1)))));
                return (Answer) function.call(this, values, durable);
            }
        }
        return new Answer().status(HttpStatus.NOT_FOUND);
    }

    /** Throws on a character that the host lets through and a URI may not hold, as the worker does. */
    @Override
    public URI getUri() {
        return URI.create(url);
    }

    @Override
    public Map<String, String> getQueryParameters() {
        Map<String, String> query = new HashMap<>();
        Pattern.compile("([^&=]+)=([^&]*)")
                .matcher(url.replaceFirst("[^?]*\\??", ""))
                .results()
                .forEach(pair -> query.put(pair.group(1), decode(pair.group(2))));
        return query;
    }

    @Override
    public Answer createResponseBuilder(HttpStatus status) {
        return new Answer().status(status);
    }

    @Override
    public Answer createResponseBuilder(HttpStatusType status) {
        return new Answer().status(status);
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** Takes text and bytes only: any other body would go through the worker's own mapper. */
    public static final class Answer implements HttpResponseMessage, HttpResponseMessage.Builder {
        final Map<String, String> headers = new HashMap<>();
        private HttpStatusType status;
        private byte[] body = {};

        @Override
        public Answer status(HttpStatusType status) {
            this.status = status;
            return this;
        }

        @Override
        public Answer header(String name, String value) {
            headers.put(name, value);
            return this;
        }

        @Override
        public Answer body(Object body) {
            this.body = body instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) body;
            return this;
        }

        @Override
        public Answer build() {
            return this;
        }

        @Override
        public HttpStatusType getStatus() {
            return status;
        }

        @Override
        public String getHeader(String name) {
            return headers.get(name);
        }

        @Override
        public String getBody() {
            return new String(body, StandardCharsets.UTF_8);
        }

        public byte[] bytes() {
            return body;
        }
    }
}
