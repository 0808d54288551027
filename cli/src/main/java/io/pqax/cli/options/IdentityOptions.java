package io.pqax.cli.options;

import com.azure.core.credential.TokenCredential;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Who signs in to Azure. No message here quotes an option's value, which may be a secret put in the wrong place. */
@SuppressWarnings({"NullAway.Init", "UnusedVariable"}) // picocli sets the fields, and the flags are read through it.
public final class IdentityOptions {
    private static final String DEVICE_CODE = "--device-code";
    private static final String BROWSER = "--browser";
    private static final String AZURE_CLI = "--azure-cli";
    private static final String MANAGED = "--managed-identity";
    private static final String ENVIRONMENT = "--env-credential";
    private static final String TOKEN = "--access-token-env";
    private static final String FABRIC_TOKEN = "--fabric-token-env";
    private static final String SECRET = "--client-secret-env";
    private static final String CERTIFICATE = "--client-certificate";
    private static final String PASSWORD = "--client-certificate-password-env";
    private static final List<String> IDENTITIES =
            List.of(DEVICE_CODE, BROWSER, AZURE_CLI, MANAGED, ENVIRONMENT, TOKEN, SECRET, CERTIFICATE);

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = DEVICE_CODE, description = "Sign in as a person, with a code that is printed. The default.")
    private boolean deviceCode;

    @Option(names = BROWSER, description = "Sign in as a person, in the browser.")
    private boolean browser;

    @Option(names = AZURE_CLI, description = "Use the account of az login.")
    private boolean azureCli;

    @Option(names = MANAGED, description = "Use the managed identity; a user-assigned one with --client-id.")
    private boolean managed;

    @Option(
            names = ENVIRONMENT,
            description =
                    "Use AZURE_TENANT_ID, AZURE_CLIENT_ID, and AZURE_CLIENT_SECRET or AZURE_CLIENT_CERTIFICATE_PATH.")
    private boolean fromEnvironment;

    @Option(
            names = TOKEN,
            paramLabel = "NAME",
            description = "The variable that holds a token for https://storage.azure.com.")
    private @Nullable String tokenVariable;

    @Option(
            names = FABRIC_TOKEN,
            paramLabel = "NAME",
            description = "Beside that one, the variable that holds a token for https://api.fabric.microsoft.com.")
    private @Nullable String fabricTokenVariable;

    @Option(names = SECRET, paramLabel = "NAME", description = "The variable that holds a service principal's secret.")
    private @Nullable String secretVariable;

    @Option(names = CERTIFICATE, paramLabel = "FILE", description = "A service principal's PFX or PEM certificate.")
    private @Nullable String certificate;

    @Option(names = PASSWORD, paramLabel = "NAME", description = "The variable that holds the certificate's password.")
    private @Nullable String passwordVariable;

    @Option(names = "--client-id", paramLabel = "ID", description = "The service principal or managed identity.")
    private @Nullable String clientId;

    @Option(
            names = "--tenant",
            paramLabel = "ID",
            description = "The tenant of a person, a service principal or the Azure CLI.")
    private @Nullable String tenant;

    private final UnaryOperator<@Nullable String> environment;

    IdentityOptions() {
        this(System::getenv);
    }

    IdentityOptions(UnaryOperator<@Nullable String> environment) {
        this.environment = environment;
    }

    /** Reports every mistake that can be seen without signing in. */
    public void check(boolean readsAzure) {
        List<String> given = given();
        refuseIf(fabricTokenVariable != null && tokenVariable == null, FABRIC_TOKEN + " goes with " + TOKEN + ".");
        if (!readsAzure) {
            refuseIf(
                    !given.isEmpty() || tenant != null || clientId != null || passwordVariable != null,
                    "--tenant, --client-id, and the identity options apply to --workspace and --adls only.");
            return;
        }
        refuseIf(
                given.size() > 1,
                String.join(" and ", given.stream().limit(2).toList()) + " are two identities; give one.");
        String identity = identity();
        boolean isPrincipal = identity.equals(SECRET) || identity.equals(CERTIFICATE);
        refuseIf(passwordVariable != null && certificate == null, PASSWORD + " goes with " + CERTIFICATE + ".");
        refuseIf(isPrincipal && (clientId == null || tenant == null), identity + " needs --client-id and --tenant.");
        refuseIf(
                (identity.equals(TOKEN) || identity.equals(ENVIRONMENT)) && (clientId != null || tenant != null),
                "--tenant and --client-id do not apply to " + identity + ".");
        refuseIf(identity.equals(MANAGED) && tenant != null, "--tenant does not apply to " + MANAGED + ".");
        refuseIf(
                clientId != null && !isPrincipal && !identity.equals(MANAGED),
                "--client-id goes with " + SECRET + ", " + CERTIFICATE + ", or " + MANAGED + ".");
        refuseIf(tenant != null && !tenant.matches("[A-Za-z0-9.-]+"), "--tenant takes a tenant's id or domain name.");
        refuseIf(
                certificate != null && !new File(certificate).isFile(),
                "The file named by " + CERTIFICATE + " does not exist.");
        secret(TOKEN, tokenVariable);
        secret(FABRIC_TOKEN, fabricTokenVariable);
        secret(SECRET, secretVariable);
        secret(PASSWORD, passwordVariable);
    }

    /** The option that chose the identity, for {@code --verbose}. */
    String identity() {
        return given().stream().findFirst().orElse(DEVICE_CODE);
    }

    /** False for a token that was given for storage alone. */
    boolean canCallFabric() {
        return tokenVariable == null || fabricTokenVariable != null;
    }

    /** Loads Azure's classes, so pass it on as a supplier. The sign-in itself waits for the first request. */
    public TokenCredential credential() {
        check(true);
        return switch (identity()) {
            case TOKEN -> new FixedToken(secret(TOKEN, tokenVariable), secret(FABRIC_TOKEN, fabricTokenVariable));
            case BROWSER -> Credentials.browser(tenant);
            case AZURE_CLI -> Credentials.azureCli(tenant);
            case MANAGED -> Credentials.managedIdentity(clientId);
            case ENVIRONMENT -> Credentials.environment();
            case SECRET -> Credentials.secret(tenant, clientId, secret(SECRET, secretVariable));
            case CERTIFICATE ->
                Credentials.certificate(
                        tenant, clientId, Objects.requireNonNull(certificate), secret(PASSWORD, passwordVariable));
            default -> Credentials.deviceCode(tenant, command.commandLine().getErr());
        };
    }

    private List<String> given() {
        return command.commandLine().getParseResult().matchedOptions().stream()
                .map(OptionSpec::longestName)
                .filter(IDENTITIES::contains)
                .distinct()
                .toList();
    }

    /** The value of the variable that an option names; empty if the option was not given. */
    private String secret(String option, @Nullable String variable) {
        if (variable == null) {
            return "";
        }
        refuseIf(
                !variable.matches("[A-Za-z_]\\w*"),
                option + " takes the name of an environment variable, made of letters,"
                        + " digits, and underscores, such as PQAX_SECRET; never the secret itself.");
        String value = Objects.requireNonNullElse(environment.apply(variable), "");
        refuseIf(value.isBlank(), "The environment variable named by " + option + " is not set, or is empty.");
        // A password may begin or end with a space, but a token or an Entra secret has one only by accident.
        String secret = option.equals(PASSWORD) ? value : value.strip().replaceFirst("(?i)^Bearer +", "");
        refuseIf(
                (option.equals(TOKEN) || option.equals(FABRIC_TOKEN)) && !secret.matches("\\p{Graph}+"),
                "The variable named by " + option
                        + " must hold the token alone, as az account get-access-token --query accessToken --output tsv prints it.");
        return secret;
    }

    private void refuseIf(boolean isMistake, String message) {
        if (isMistake) {
            throw new ParameterException(command.commandLine(), message);
        }
    }
}
