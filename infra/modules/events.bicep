metadata description = 'The topic on which the app publishes, and the one on which its storage account announces blobs.'

param name string
param location string
param principalId string
param accountId string
param publicNetworkAccess 'Enabled' | 'Disabled'

var eventGridDataSender = 'd5a91429-5739-47e2-a06b-3470a27159e7'

resource topic 'Microsoft.EventGrid/topics@2022-06-15' = {
  name: name
  location: location
  properties: { inputSchema: 'CloudEventSchemaV1_0', disableLocalAuth: true, publicNetworkAccess: publicNetworkAccess }
}

resource grant 'Microsoft.Authorization/roleAssignments@2022-04-01' = {
  scope: topic
  name: guid(topic.id, principalId, eventGridDataSender)
  properties: {
    principalId: principalId
    principalType: 'ServicePrincipal'
    roleDefinitionId: subscriptionResourceId('Microsoft.Authorization/roleDefinitions', eventGridDataSender)
  }
}

resource blobTopic 'Microsoft.EventGrid/systemTopics@2022-06-15' = {
  name: '${name}-blobs'
  location: location
  properties: { source: accountId, topicType: 'Microsoft.Storage.StorageAccounts' }
}

output topicId string = topic.id
output topicEndpoint string = topic.properties.endpoint
