// orders: 1
const { basename } = require('node:path');
const { getCallSites } = require('node:util');

function where(count) {
  const [own, caller] = getCallSites(count);
  console.log(own.functionName, basename(own.scriptName), own.lineNumber, caller?.functionName, caller?.lineNumber);
}

setImmediate(function later() {
  where();
  where(1);
  try {
    where(0);
  } catch (error) {
    console.log(error.code);
  }
});
