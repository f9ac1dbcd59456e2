type Options = { place: string; onResult: (position: string) => void };

const known: Record<string, string> = { depot: '51.5,-0.1' };

async function askService(place: string): Promise<string> {
  await new Promise((resolve) => setTimeout(resolve, 15));
  return `${place.length}.0,0.0`;
}

export function geocode({ place, onResult }: Options): void {
  const position = known[place];
  if (position) {
    onResult(position); // want maybe-sync-callback
  } else {
    askService(place).then(onResult);
  }
}

geocode({ place: 'depot', onResult: (position) => console.log(`depot at ${position}`) });
geocode({ place: 'harbour', onResult: (position) => console.log(`harbour at ${position}`) });
console.log('lookups started');
