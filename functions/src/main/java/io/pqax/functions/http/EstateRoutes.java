package io.pqax.functions.http;

import static com.microsoft.azure.functions.HttpMethod.GET;
import static com.microsoft.azure.functions.annotation.AuthorizationLevel.FUNCTION;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import io.pqax.functions.nights.StoredEstate;
import java.util.Optional;

/** The routes of the estate. They answer directly, so that the links on its page lead back to the API. */
public final class EstateRoutes {
    @FunctionName("GetEstate")
    public HttpResponseMessage getEstate(
            @HttpTrigger(name = "request", methods = GET, route = "estate", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> serve(exchange, StoredEstate.Part.SUMMARY, Exchange.JSON));
    }

    @FunctionName("GetEstateFindings")
    public HttpResponseMessage getEstateFindings(
            @HttpTrigger(name = "request", methods = GET, route = "estate/findings", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            ExecutionContext context) {
        return Exchange.answer(
                request, context, exchange -> serve(exchange, StoredEstate.Part.FINDINGS, Exchange.JSON));
    }

    @FunctionName("GetEstateReport")
    public HttpResponseMessage getEstateReport(
            @HttpTrigger(name = "request", methods = GET, route = "estate/report", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> serve(exchange, StoredEstate.Part.REPORT, Exchange.HTML));
    }

    private static HttpResponseMessage serve(Exchange exchange, StoredEstate.Part part, String type) {
        String team = exchange.query("team").optionalText();
        return exchange.serve(
                new StoredEstate(exchange.app()).blob(part, team),
                type,
                team == null
                        ? "There is no estate yet. It is built when a night's runs have ended; POST /api/runs starts them."
                        : "The estate has no such team. GET /api/estate lists them.");
    }
}
