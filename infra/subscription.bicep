metadata description = 'Sends each landed footprint to the export. Event Grid checks that the function exists, so this follows the code.'

@description('The output appName of main.bicep.')
param appName string

resource blobTopic 'Microsoft.EventGrid/systemTopics@2022-06-15' existing = {
  name: '${appName}-blobs'
}

resource landed 'Microsoft.EventGrid/systemTopics/eventSubscriptions@2022-06-15' = {
  parent: blobTopic
  name: 'footprint-landed'
  properties: {
    eventDeliverySchema: 'EventGridSchema'
    destination: {
      endpointType: 'AzureFunction'
      properties: {
        resourceId: resourceId('Microsoft.Web/sites/functions', appName, 'FootprintLanded')
        maxEventsPerBatch: 1
      }
    }
    filter: {
      includedEventTypes: ['Microsoft.Storage.BlobCreated']
      subjectBeginsWith: '/blobServices/default/containers/footprints/'
      subjectEndsWith: '.pqax'
      // Only these operations leave a whole blob.
      advancedFilters: [
        { key: 'data.api', operatorType: 'StringIn', values: ['PutBlob', 'PutBlockList', 'CopyBlob', 'FlushWithClose'] }
      ]
    }
  }
}
