package io.pqax.functions.http;

import static com.microsoft.azure.functions.HttpMethod.GET;
import static com.microsoft.azure.functions.annotation.AuthorizationLevel.FUNCTION;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatus;
import com.microsoft.azure.functions.annotation.BindingName;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.diff.DiffListing;
import io.pqax.format.internal.Timestamps;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.footprints.OwnBlob;
import io.pqax.functions.runs.RunRecords;
import io.pqax.functions.runs.RunRequest;
import io.pqax.internal.Json;
import io.pqax.job.History;
import io.pqax.job.StoredNight;
import io.pqax.measure.Measures;
import io.pqax.measure.TableListing;
import io.pqax.measure.TableOrder;
import io.pqax.measure.TableSheet;
import io.pqax.measure.UsageListing;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The routes of landed footprints. */
public final class FootprintRoutes {
    private static final String ALL = "targets/{target}/footprints";
    private static final String ONE = ALL + "/{id}";

    private record Found(Catalog catalog, StoredNight night) {
        ObjectNode summary() {
            return catalog.summary(night);
        }

        Advice advice() {
            return catalog.job().advice(night);
        }

        UsageListing usage(UsageListing.Grouping by) {
            AdviceSettings settings = catalog.job().settings();
            return night.read(footprint -> new UsageListing(by)
                    .add(night.file(), Measures.ofSummary(footprint), settings.prices(), settings.teams()));
        }

        String sheet(@Nullable String table, int top) {
            AdviceSettings settings = catalog.job().settings();
            StringWriter text = new StringWriter();
            PrintWriter out = new PrintWriter(text);
            try {
                TableSheet sheet = night.read(footprint -> TableSheet.of(footprint, table));
                sheet.print(settings.prices(), settings.teams(), top, out);
                advice().printTable(sheet.table().row().id(), out);
            } catch (TableSheet.NotOneTableException refusal) {
                throw Problem.notFound(String.valueOf(refusal.getMessage()));
            }
            return text.toString();
        }

        OwnBlob file() {
            return catalog.blob(night, night.file());
        }

        OwnBlob report() {
            return catalog.blob(night, night.reportFile());
        }
    }

    @FunctionName("ListFootprints")
    public HttpResponseMessage listFootprints(
            @HttpTrigger(name = "request", methods = GET, route = ALL, authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            List<ObjectNode> footprints = catalog(exchange, target).history().newestFirst().stream()
                    .limit(top(exchange))
                    .map(night -> Json.object()
                            .put("id", night.id())
                            .put("collectedAt", Timestamps.format(night.collectedAt()))
                            .put("url", exchange.url("targets", target, "footprints", night.id())))
                    .toList();
            return exchange.ok(Map.of("footprints", footprints));
        });
    }

    @FunctionName("GetSummary")
    public HttpResponseMessage getSummary(
            @HttpTrigger(name = "request", methods = GET, route = ONE, authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(
                request,
                context,
                exchange -> exchange.ok(find(exchange, target, id).summary()));
    }

    @FunctionName("GetFile")
    public HttpResponseMessage getFile(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/file", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(
                request,
                context,
                exchange -> exchange.handOver(
                        find(exchange, target, id).file(), "application/octet-stream", "The file has been deleted."));
    }

    @FunctionName("GetReport")
    public HttpResponseMessage getReport(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/report", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(
                request,
                context,
                exchange -> exchange.handOver(
                        find(exchange, target, id).report(),
                        Exchange.HTML,
                        "There is no report. It follows a few moments after its footprint."));
    }

    @FunctionName("GetTables")
    public HttpResponseMessage getTables(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/tables", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            StoredNight night = find(exchange, target, id).night;
            return night.read(
                    footprint -> exchange.ok(TableListing.of(night.file(), footprint, order(exchange), top(exchange))
                            .json()));
        });
    }

    @FunctionName("GetUsage")
    public HttpResponseMessage getUsage(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/usage", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            UsageListing.Grouping by =
                    Exchange.checked(() -> exchange.query("by").choice(UsageListing.Grouping.FOLDER));
            int top = top(exchange);
            return exchange.ok(find(exchange, target, id).usage(by).json(top));
        });
    }

    @FunctionName("GetTable")
    public HttpResponseMessage getTable(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/table", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            String name = exchange.query("name").optionalText();
            int top = top(exchange);
            return exchange.text(HttpStatus.OK, find(exchange, target, id).sheet(name, top));
        });
    }

    @FunctionName("GetAdvice")
    public HttpResponseMessage getAdvice(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/advice", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(
                request,
                context,
                exchange -> exchange.ok(find(exchange, target, id).advice().json()));
    }

    @FunctionName("GetDiff")
    public HttpResponseMessage getDiff(
            @HttpTrigger(name = "request", methods = GET, route = ONE + "/diff", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String target,
            @BindingName("id") String id,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            StoredNight newer = find(exchange, target, id).night;
            StoredNight older = baseline(exchange, target, newer);
            return older.readWith(
                    newer,
                    (before, after) -> exchange.ok(DiffListing.of(
                                    new DiffListing.Input(older.file(), before),
                                    new DiffListing.Input(newer.file(), after),
                                    order(exchange),
                                    top(exchange))
                            .json()));
        });
    }

    private static Catalog catalog(Exchange exchange, String target) {
        return Catalog.of(exchange.app(), exchange.target(target).name());
    }

    /** The footprint of a narrowed run answers to its id, and to nothing else. */
    private static Found find(Exchange exchange, String target, String id) {
        return findIn(catalog(exchange, target), id)
                .or(() -> new RunRecords(exchange.app())
                        .find(id)
                        .filter(RunRequest::narrowed)
                        .filter(run -> run.target().equals(target))
                        .flatMap(run -> findIn(Catalog.of(exchange.app(), run), id)))
                .orElseThrow(() -> Problem.notFound("The target has no such footprint."));
    }

    private static Optional<Found> findIn(Catalog catalog, String id) {
        History history = catalog.history();
        return (id.equals("latest") ? history.latest() : history.find(id)).map(night -> new Found(catalog, night));
    }

    /** The footprint that the caller names to compare with, else the one before. */
    private static StoredNight baseline(Exchange exchange, String target, StoredNight newer) {
        String from = exchange.query("from").optionalText();
        if (from != null) {
            return find(exchange, target, from).night;
        }
        return newer.history().before(newer).stream()
                .findFirst()
                .orElseThrow(() -> Problem.notFound("There is no earlier footprint to compare with."));
    }

    private static TableOrder order(Exchange exchange) {
        return Exchange.checked(() -> exchange.query("sort").choice(TableOrder.WASTE));
    }

    private static int top(Exchange exchange) {
        return Exchange.checked(() -> exchange.query("top").number(100, 1, 10_000));
    }
}
