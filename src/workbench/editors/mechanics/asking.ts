/** Lets any part of the page bring up the choice of mechanics. */
const EVENT = 'mechanics';

export const askForMechanics = (): void => void dispatchEvent(new Event(EVENT));

/** Gives the way to stop listening. */
export function whenAskedForMechanics(listen: () => void): () => void {
  addEventListener(EVENT, listen);
  return () => removeEventListener(EVENT, listen);
}
