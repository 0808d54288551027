package io.pqax.functions.http;

import static com.microsoft.azure.functions.HttpMethod.GET;
import static com.microsoft.azure.functions.annotation.AuthorizationLevel.FUNCTION;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatusType;
import com.microsoft.azure.functions.annotation.BindingName;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import io.pqax.doctor.Checkup;
import io.pqax.doctor.Doctor;
import io.pqax.job.Target;
import java.util.Optional;

/** The doctor for one target, with the app's identity, and for the app itself. */
public final class DoctorRoute {
    private static final int OK = 200;
    private static final int FAILED_DEPENDENCY = 424;

    @FunctionName("Doctor")
    public HttpResponseMessage doctor(
            @HttpTrigger(name = "request", methods = GET, route = "targets/{target}/doctor", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String name,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            Target target = exchange.target(name);
            boolean showsNames = Exchange.checked(() -> exchange.query("names").flag());
            Checkup checkup = Doctor.examine(
                    target.source(), target.options(), exchange.app().scanned(), showsNames);
            new AppChecks(exchange.app()).addTo(checkup);
            HttpStatusType status = HttpStatusType.custom(checkup.isWhole() ? OK : FAILED_DEPENDENCY);
            boolean wantsText = request.getHeaders().getOrDefault("accept", "").startsWith("text/plain");
            return wantsText
                    ? exchange.text(status, checkup.toText())
                    : exchange.json(status, checkup.toJson()).build();
        });
    }
}
