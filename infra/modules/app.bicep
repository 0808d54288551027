metadata description = 'The function app, on Flex Consumption and Java 21.'

param name string
param location string
param identityId string
param packageContainerUrl string
param instanceMemoryMB int
param maximumInstanceCount int
param alwaysReady string[]
param entraClientId string
param entraAllowedPrincipals string[]
param subnetId string
param publicNetworkAccess 'Enabled' | 'Disabled'

@secure()
param settings object

resource plan 'Microsoft.Web/serverfarms@2023-12-01' = {
  name: name
  location: location
  kind: 'functionapp'
  sku: { name: 'FC1', tier: 'FlexConsumption' }
  properties: { reserved: true }
}

resource app 'Microsoft.Web/sites@2023-12-01' = {
  name: name
  location: location
  kind: 'functionapp,linux'
  // deploy.sh finds an earlier deployment by this tag.
  tags: { app: 'pqax' }
  identity: { type: 'UserAssigned', userAssignedIdentities: { '${identityId}': {} } }
  properties: {
    serverFarmId: plan.id
    httpsOnly: true
    publicNetworkAccess: publicNetworkAccess
    keyVaultReferenceIdentity: identityId
    virtualNetworkSubnetId: empty(subnetId) ? null : subnetId
    siteConfig: { minTlsVersion: '1.2' }
    functionAppConfig: {
      runtime: { name: 'java', version: '21' }
      deployment: {
        storage: {
          type: 'blobContainer'
          value: packageContainerUrl
          authentication: { type: 'UserAssignedIdentity', userAssignedIdentityResourceId: identityId }
        }
      }
      scaleAndConcurrency: {
        instanceMemoryMB: instanceMemoryMB
        maximumInstanceCount: maximumInstanceCount
        alwaysReady: map(alwaysReady, group => { name: group, instanceCount: 1 })
        // A request may open a footprint, and all requests share one heap.
        triggers: { http: { perInstanceConcurrency: 4 } }
      }
    }
  }
}

resource appSettings 'Microsoft.Web/sites/config@2023-12-01' = {
  parent: app
  name: 'appsettings'
  properties: settings
}

var entra = {
  platform: { enabled: true }
  globalValidation: {
    requireAuthentication: true
    unauthenticatedClientAction: 'Return401'
    // Event Grid proves itself with the host's system key, not with a token.
    excludedPaths: ['/runtime/webhooks/blobs']
  }
  identityProviders: {
    azureActiveDirectory: {
      enabled: true
      registration: {
        clientId: entraClientId
        openIdIssuer: '${environment().authentication.loginEndpoint}${tenant().tenantId}/v2.0'
      }
      validation: {
        allowedAudiences: [entraClientId, 'api://${entraClientId}']
        defaultAuthorizationPolicy: {
          allowedPrincipals: empty(entraAllowedPrincipals) ? {} : { identities: entraAllowedPrincipals }
        }
      }
    }
  }
}

// Always deployed, so that removing the client id turns the sign-in off again.
resource authentication 'Microsoft.Web/sites/config@2023-12-01' = {
  parent: app
  name: 'authsettingsV2'
  dependsOn: [appSettings]
  properties: empty(entraClientId) ? { platform: { enabled: false } } : entra
}

output id string = app.id
output publishUrl string = 'https://${filter(app.properties.hostNameSslStates, host => host.hostType == 'Repository')[0].name}/api'
output apiUrl string = 'https://${app.properties.defaultHostName}/api'
