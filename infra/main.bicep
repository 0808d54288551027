metadata description = 'The pqax function app and all that it needs. deploy.sh adds the code and the blob subscription.'

@description('What to collect each night. The fields of a target are those of the PQAX_TARGETS setting.')
@minLength(1)
param targets object[]

@description('Who hears of a failed or missing night.')
param alertEmails string[]

@description('When the night begins: NCRONTAB, in UTC.')
param schedule string = '0 0 2 * * *'

@description('A target without a completed run and export for this long raises an alert.')
@minValue(1)
@maxValue(47)
param missingAfterHours int = 26

@description('Resource ids of the storage accounts that targets read. The app gets Storage Blob Data Reader on each.')
param scannedAccountIds string[] = []

@description('For each Delta Sharing target: its shareProfileSetting, and the resource id of the secret with the profile.')
param shareProfiles { setting: string, secretId: string }[] = []

@description('The Teams or Slack channels that get a digest. The secret holds the URL. Without a team, a channel hears of all.')
param webhooks { kind: 'teams' | 'slack', team: string?, secretId: string }[] = []

@description('Where the Delta tables go: the Tables folder of a lakehouse, or an ADLS folder. Empty for the app\'s own account.')
param exportUrl string = ''

@description('Resource id of the ADLS container of exportUrl. The app gets Storage Blob Data Contributor on it.')
param exportContainerId string = ''

@description('Whether the export also has the rows of files, row groups and column chunks.')
param exportDetails bool = false

@description('The advice settings: thresholds, teams, prices and accepted findings.')
param advice object = {}

@description('The most storage requests in flight on each instance.')
@minValue(1)
@maxValue(1024)
param parallelism int = 256

@description('The most column chunks in a footprint. Past it, the largest tables keep less detail.')
@minValue(0)
param chunkBudget int = 2000000

@minValue(1)
@maxValue(2880)
param runTimeoutMinutes int = 360

@allowed([2048, 4096])
param instanceMemoryMB int = 2048

@description('Each instance has its own parallelism, so this also bounds the load on the scanned storage.')
@minValue(1)
param maximumInstanceCount int = 4

@description('Keeps one instance running, and billed, for each: durable starts runs without delay, blob answers Event Grid at once.')
param alwaysReady ('durable' | 'blob')[] = []

@description('Client id of an Entra app registration. With it, callers need a token for that app as well as a function key.')
param entraClientId string = ''

@description('Object ids of the users and service principals that may call. Empty for all that get a token.')
param entraAllowedPrincipals string[] = []

@description('Resource id of a subnet delegated to Microsoft.App/environments, for the app\'s outbound traffic.')
param subnetId string = ''

@description('Puts the app, its storage, its topic and its logs behind private endpoints, and turns their public access off.')
param privateNetwork {
  @description('Resource id of the subnet that holds the private endpoints.')
  endpointSubnetId: string

  @description('Resource id of another subnet of that network, delegated to Microsoft.App/environments. It replaces subnetId.')
  appSubnetId: string

  @description('For a network that already has private DNS zones and an Azure Monitor private link scope. Without it, both are created.')
  existing: {
    @description('Resource id of the resource group with the zones.')
    dnsResourceGroupId: string

    monitorScopeId: string
  }?
}?

@description('Encrypts the cache. deploy.sh keeps the key of an earlier deployment; a new key costs one cold night.')
@secure()
@minLength(32)
param cacheKey string = newGuid()

param location string = resourceGroup().location

var name = 'pqax-${uniqueString(resourceGroup().id)}'
var isPrivate = privateNetwork != null
var publicNetworkAccess = isPrivate ? 'Disabled' : 'Enabled'

// User-assigned, so that roles exist before the app starts and Fabric's grants outlive it.
resource identity 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31' = {
  name: name
  location: location
}

module storage 'modules/storage.bicep' = {
  name: '${name}-storage'
  params: {
    name: replace(name, '-', '')
    location: location
    principalId: identity.properties.principalId
    publicNetworkAccess: publicNetworkAccess
  }
}

module events 'modules/events.bicep' = {
  name: '${name}-events'
  params: {
    name: name
    location: location
    principalId: identity.properties.principalId
    accountId: storage.outputs.id
    publicNetworkAccess: publicNetworkAccess
  }
}

module monitoring 'modules/monitoring.bicep' = {
  name: '${name}-monitoring'
  params: {
    name: name
    location: location
    principalId: identity.properties.principalId
    alertEmails: alertEmails
    targetNames: map(targets, target => target.name)
    missingAfterHours: missingAfterHours
    publicNetworkAccess: publicNetworkAccess
  }
}

// A resource id is /subscriptions/{2}/resourceGroups/{4}/providers/{6}/{7}/{8}/...
module scannedAccounts 'modules/read-account.bicep' = [
  for id in scannedAccountIds: {
    name: '${name}-read-${uniqueString(id)}'
    scope: resourceGroup(split(id, '/')[2], split(id, '/')[4])
    params: { accountName: split(id, '/')[8], principalId: identity.properties.principalId }
  }
]

module exportContainer 'modules/write-container.bicep' = [
  for id in (empty(exportContainerId) ? [] : [exportContainerId]): {
    name: '${name}-write'
    scope: resourceGroup(split(id, '/')[2], split(id, '/')[4])
    params: {
      accountName: split(id, '/')[8]
      containerName: last(split(id, '/'))
      principalId: identity.properties.principalId
    }
  }
]

var channels = map(range(0, length(webhooks)), index => union(webhooks[index], { setting: 'PQAX_WEBHOOK_${index}' }))
var secrets = concat(shareProfiles, channels)

module secretGrants 'modules/read-secret.bicep' = [
  for secret in secrets: {
    name: '${name}-secret-${uniqueString(secret.setting)}'
    scope: resourceGroup(split(secret.secretId, '/')[2], split(secret.secretId, '/')[4])
    params: {
      vaultName: split(secret.secretId, '/')[8]
      secretName: last(split(secret.secretId, '/'))
      principalId: identity.properties.principalId
    }
  }
]

var secretSettings = toObject(
  secrets,
  secret => secret.setting,
  secret =>
    '@Microsoft.KeyVault(VaultName=${split(secret.secretId, '/')[8]};SecretName=${last(split(secret.secretId, '/'))})'
)

module app 'modules/app.bicep' = {
  name: '${name}-app'
  dependsOn: [secretGrants]
  params: {
    name: name
    location: location
    identityId: identity.id
    packageContainerUrl: storage.outputs.packageContainerUrl
    instanceMemoryMB: instanceMemoryMB
    maximumInstanceCount: maximumInstanceCount
    alwaysReady: alwaysReady
    entraClientId: entraClientId
    entraAllowedPrincipals: entraAllowedPrincipals
    subnetId: privateNetwork.?appSubnetId ?? subnetId
    publicNetworkAccess: publicNetworkAccess
    settings: union(secretSettings, {
      PQAX_STORAGE_URL: storage.outputs.blobUrl
      PQAX_TARGETS: string(targets)
      PQAX_SCHEDULE: schedule
      PQAX_CACHE_KEY: cacheKey
      PQAX_PARALLELISM: string(parallelism)
      PQAX_CHUNK_BUDGET: string(chunkBudget)
      PQAX_RUN_TIMEOUT_MINUTES: string(runTimeoutMinutes)
      PQAX_ADVICE: empty(advice) ? '' : string(advice)
      PQAX_EXPORT_URL: exportUrl
      PQAX_EXPORT_DETAILS: exportDetails ? 'true' : 'false'
      PQAX_TOPIC_ENDPOINT: events.outputs.topicEndpoint
      // Event Grid cannot push to a private endpoint, so the app then looks for landed footprints itself.
      PQAX_BLOB_EVENTS: isPrivate ? 'false' : 'true'
      PQAX_SIGNED_LINKS: isPrivate ? 'false' : 'true'
      PQAX_WEBHOOKS: string(map(
        channels,
        channel =>
          union({ kind: channel.kind, urlSetting: channel.setting }, channel.?team == null ? {} : { team: channel.team })
      ))
      AZURE_CLIENT_ID: identity.properties.clientId
      AzureWebJobsStorage__credential: 'managedidentity'
      AzureWebJobsStorage__clientId: identity.properties.clientId
      AzureWebJobsStorage__blobServiceUri: storage.outputs.blobUrl
      AzureWebJobsStorage__queueServiceUri: storage.outputs.queueUrl
      AzureWebJobsStorage__tableServiceUri: storage.outputs.tableUrl
      APPLICATIONINSIGHTS_CONNECTION_STRING: monitoring.outputs.connectionString
      APPLICATIONINSIGHTS_AUTHENTICATION_STRING: 'ClientId=${identity.properties.clientId};Authorization=AAD'
      // Without a locale, the JVM cannot open a file whose name is not ASCII.
      LANG: 'C.UTF-8'
      // Left alone, the worker takes a quarter of the memory and only the first compiler. The host needs the rest.
      // The property ends protobuf's warnings about the Durable SDK, which reads only the local host's messages.
      languageWorkers__java__arguments: '-Xmx${instanceMemoryMB * 5 / 8}m -XX:TieredStopAtLevel=4 -Dcom.google.protobuf.use_unsafe_pre22_gencode=true'
    })
  }
}

module network 'modules/network.bicep' = if (isPrivate) {
  name: '${name}-network'
  params: {
    name: name
    location: location
    subnetId: privateNetwork!.endpointSubnetId
    dnsResourceGroupId: privateNetwork.?existing.?dnsResourceGroupId ?? ''
    monitorScopeId: privateNetwork.?existing.?monitorScopeId ?? ''
    accountId: storage.outputs.id
    topicId: events.outputs.topicId
    appId: app.outputs.id
    monitorIds: monitoring.outputs.ids
  }
}

output appName string = name
output isPrivate bool = isPrivate
output targetNames string[] = map(targets, target => string(target.name))
output entraClientId string = entraClientId
output publishUrl string = app.outputs.publishUrl
output apiUrl string = app.outputs.apiUrl
output identityName string = identity.name
output identityPrincipalId string = identity.properties.principalId
output storageUrl string = storage.outputs.blobUrl
output topicId string = events.outputs.topicId
