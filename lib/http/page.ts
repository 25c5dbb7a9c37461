import { headers } from 'next/headers';
import { notFound, redirect } from 'next/navigation';
import { isRefusal } from '../contract/errors';
import { forAnyone, forOwner } from './shared-runtime';

const readerWith =
  <Reach>(reach: (headers: Pick<Headers, 'get'>) => Reach) =>
  async <T>(read: (reached: Reach) => T | Promise<T>): Promise<T> => {
    const requestHeaders = await headers();
    try {
      return await read(reach(requestHeaders));
    } catch (error) {
      if (isRefusal(error, 'unauthorized')) redirect('/login');
      if (isRefusal(error, 'not_found')) notFound();
      throw error;
    }
  };

/** Reads for a page. Without the token it becomes the login page, and what does not exist the not-found page. */
export const readForPage = readerWith(forOwner);

export const readForPublicPage = readerWith(forAnyone);
