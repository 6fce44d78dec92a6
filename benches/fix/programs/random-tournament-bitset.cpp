#include <bitset>
#include <cstdio>
using namespace std;
const int N = 2005;
int n;
char s[N];
bitset<N> a[N], L[N], R[N];
int main() {
	scanf("%d", &n);
	for (int i = 2; i <= n; i++) {
		scanf("%s", s + 1);
		for (int j = 1; j < i; j++) s[j] == '1' ? a[i][j] = 1 : a[j][i] = 1;
	}
	for (int i = 1; i <= n; i++) L[i][i] = R[i][i] = 1;
	for (int d = 1; d < n; d++)
		for (int l = 1, r = l + d; r <= n; l++, r++) {
			R[r][l] = (a[l] & L[l + 1] & R[r]).any();
			L[l][r] = (a[r] & L[l] & R[r - 1]).any();
		}
	printf("%d\n", (int)(L[1] & R[n]).count());
}
