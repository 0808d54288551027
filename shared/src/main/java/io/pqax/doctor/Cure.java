package io.pqax.doctor;

import io.pqax.fabric.internal.context.Grants;
import io.pqax.storage.StorageException;
import java.util.Locale;

/** A cause of a failure, with what mends it. */
public enum Cure {
    SIGN_IN("Check the identity's options or settings. For the Azure CLI, run az login first."),
    TOKEN("Sign in again. The token must be unexpired, for the audience https://storage.azure.com, and from the tenant"
            + " that owns the data. If it is, and the data is in Fabric, check the tenant settings that let apps"
            + " outside Fabric use OneLake and let service principals call Fabric's APIs."),
    TENANT_SETTING("Ask a Fabric administrator to switch on two tenant settings for a group that holds the identity:"
            + " apps outside Fabric may access OneLake, and service principals may call Fabric's APIs."),
    WORKSPACE_ROLE("Check the workspace's name or id, and give the identity a role in it. Viewer is enough for this."),
    READ_ALL("Give the identity ReadAll on the item, or a OneLake security role. Viewer alone cannot read OneLake, and"
            + " ReadAll works only while the item's DefaultReader role is intact."),
    TABLE_SECURITY("The table has row or column security, or the identity's OneLake security role leaves it out. Give"
            + " the identity a role that reads it whole, or exclude the table."),
    SHORTCUT_TARGET("The table is a shortcut. Let the identity read its target, mend its connection, or exclude it."),
    USE_IDS("Give both the workspace and its items by id. The ids are in the item's address in the Fabric portal."),
    RESUME_CAPACITY("The workspace's capacity is paused. Resume it, or collect at a time when it runs."),
    BLOB_READER("Give the identity the role Storage Blob Data Reader on the account; for the app, add the account to"
            + " scannedAccountIds. Owner gives no access to data, and a new role can take ten minutes to apply."),
    FIREWALL("The account's firewall refuses this network. Allow it there; for the app, set subnetId and allow that"
            + " subnet."),
    BLOB_HOST("The account has no hierarchical namespace. Give its .blob. host instead of .dfs."),
    NETWORK("Check the address, DNS, firewalls and HTTPS_PROXY, and try again in case the service was busy."),
    PROXY("Write it as http://host:port or http://user:password@host:port."),
    LOCATION("Check the name. An item is written like Sales.Lakehouse."),
    NO_TABLE(
            "Check the source and its patterns. In a workspace, tables lie in folders like Sales.Lakehouse/Tables; give"
                    + " any other layout as a folder. If it holds only loose files, a collection still counts those."),
    FILE_PERMISSIONS("Let this user read the folder and all below it."),
    LEAVE_OUT(
            "Storage does not serve this to the identity. Name the items that you want with --item, or with a target's items."),
    LOCALE("Set LANG=C.UTF-8, or files whose names are not ASCII will be missed."),
    SHARE_PROFILE("Ask the provider for a new profile, and for access to the share's tables."),
    FABRIC_API(Grants.WORKSPACE),
    FABRIC_API_OFF("Switch it on with --fabric-api or --fabric-token-env; in the app, with a target's fabricApi."),
    CAPACITY_ROLE(Grants.CAPACITY),
    SHORTCUT_LIST(Grants.SHORTCUTS),
    RELATIONS(Grants.ITEM),
    MODEL_PERMISSION(Grants.DEFINITION),
    MODEL_FILES("Check the path. It must be a model.bim, a TMDL or .SemanticModel folder, or a folder of such."),
    OWN_STORAGE(
            "Deploy again, which makes the containers and gives the identity the role Storage Blob Data Owner. A new"
                    + " role can take ten minutes to apply."),
    EXPORT_ROLE("In Fabric, make the identity Contributor in the export's workspace. On a storage account, give it the"
            + " role Storage Blob Data Contributor, which the parameter exportContainerId does."),
    EXPORT_PATH("Check PQAX_EXPORT_URL. In a lakehouse it ends in /Tables/dbo, or in /Tables if there are no schemas."),
    EXPORT_ELSEWHERE("Two exports at once could then lose rows there. Export to a storage account instead."),
    TOPIC("Give the identity the role EventGrid Data Sender on the topic, and check PQAX_TOPIC_ENDPOINT."),
    SUBSCRIPTION("Run deploy.sh again, which renews the Event Grid subscription and its key. If the app was idle, first"
            + " ask the doctor again. Until then, each run exports what is left over.");

    private final String text;

    Cure(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }

    /** Such as {@code read-all}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The cure that the answer itself points to, or else the one for a refusal or a missing folder at this step. */
    public static Cure of(StorageException failure, Cure ifDenied, Cure ifMissing) {
        return switch (failure.errorCode()) {
            case "CapacityNotActive" -> RESUME_CAPACITY;
            case "FriendlyNameSupportDisabled" -> USE_IDS;
            case "AuthenticationFailed" -> TOKEN;
            case "AuthorizationFailure" -> FIREWALL;
            case "WorkspaceNotFound" -> WORKSPACE_ROLE;
            case "EndpointUnsupportedAccountFeatures", "HierarchicalNamespaceNotEnabled" -> BLOB_HOST;
            default -> {
                if (failure.isDenied()) {
                    yield failure.status() == 401 ? TOKEN : ifDenied;
                }
                if (failure.isMissing()) {
                    yield ifMissing;
                }
                yield (failure.isPassing() || failure.status() == 0) ? NETWORK : LEAVE_OUT;
            }
        };
    }
}
