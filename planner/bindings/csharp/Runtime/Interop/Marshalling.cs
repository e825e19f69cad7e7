using System;
using System.Text;

namespace Ploy.Interop
{
    internal static unsafe class Marshalling
    {
        public static byte ToByte(this bool flag) => flag ? (byte)1 : (byte)0;

        public static T NotNull<T>(T value, string parameter)
            where T : class
        {
            if (value == null) throw new ArgumentNullException(parameter);
            return value;
        }

        /// <summary>UTF-8 with a zero at the end, or null for null.</summary>
        public static byte[] Encode(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A name or a path cannot hold a null character.");
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0) ++length;
            return Encoding.UTF8.GetString(text, length);
        }

        public static uint Unsigned(int value, string parameter)
        {
            if (value < 0) throw new ArgumentOutOfRangeException(parameter, value, "It must not be negative.");
            return (uint)value;
        }

        /// <summary>How many elements a call uses: <paramref name="count"/>, or by default all.</summary>
        public static uint Used(Array array, int? count, string parameter)
        {
            int length = NotNull(array, parameter).Length;
            if (count > length) throw new ArgumentException($"Its length is {length}, not {count}.", parameter);
            return Unsigned(count ?? length, nameof(count));
        }
    }
}
